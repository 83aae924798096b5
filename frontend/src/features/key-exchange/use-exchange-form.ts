import type { UseQueryResult } from "@tanstack/react-query";
import type { Family } from "@/api/types";
import { pinnedTestbed } from "@/lib/testbeds";
import { clearedParameters, type ParameterForm, type UrlParameters } from "@/lib/url-parameters";
import { currentParameters, useQuestionForm } from "@/lib/use-question-form";
import type { Exchanges } from "./api/get-exchanges";

const workloadToParameters = (workload: object): UrlParameters =>
  Object.fromEntries(
    Object.entries(workload).map(([id, value]) => [id, [value].flat().join("\n")]),
  );

/**
 * Returns the controls' form. A change also writes the conditions that the API used into the URL,
 * where that leaves them open. Otherwise a change of arithmetic could move the API to another
 * workload unnoticed.
 */
export function useExchangeForm(query: UseQueryResult<Exchanges>, family: Family) {
  const { form, latest } = useQuestionForm(query);
  const fields = family.workload_fields.map(({ id }) => id);

  function pinnedWorkload(change: UrlParameters, search: URLSearchParams): UrlParameters {
    if ("workload" in change) return clearedParameters(fields);
    if (!latest || fields.some((field) => search.has(field))) return {};
    const { workload, workload_id } = latest.conditions;
    // The API knows the ids of stored workloads only. Any other goes by its fields.
    const stored = latest.available.workloads.some(({ id }) => id === workload_id);
    if (!stored || fields.some((field) => field in change))
      return { ...workloadToParameters(workload), workload: "" };
    return search.has("workload") ? {} : { workload: workload_id };
  }

  function choose(change: UrlParameters) {
    const search = currentParameters();
    const conditions = latest && {
      security: latest.conditions.security,
      arithmetic: latest.conditions.arithmetic,
      ...pinnedTestbed(latest.conditions, latest.stale, latest.testbeds),
    };
    const open = Object.entries(conditions ?? {}).filter(([name]) => !search.has(name));
    form.choose({ ...Object.fromEntries(open), ...pinnedWorkload(change, search), ...change });
  }
  return { form: { ...form, choose } satisfies ParameterForm, latest };
}

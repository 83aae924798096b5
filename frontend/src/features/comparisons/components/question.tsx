import { Text } from "@mantine/core";
import { useNavigate } from "react-router";
import type { ComparisonKind } from "@/api/comparisons";
import { InlineSelect } from "@/components/inline-select";
import type { FilterProps } from "@/features/comparisons/form";
import {
  allWorkloadFieldIds,
  conditionsOf,
  workloadInUrl,
} from "@/features/comparisons/parameters";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import { allGoals, usePageCatalog } from "@/lib/catalog";
import { inSentence } from "@/lib/format-text";
import { optionsWithCoverage } from "@/lib/options";
import { clearedParameters, withParameters } from "@/lib/url-parameters";
import { useStoredDraft } from "@/lib/use-stored-draft";
import { describeWorkload, whatItCounts, workloadOptions } from "@/lib/workloads";
import { goalAsked } from "./weight-fields";

/** The words before and after the family. Trade-offs have two goals, in their own controls. */
const WORDS: Record<ComparisonKind, [string, string]> = {
  leaderboard: ["Which scheme for", "has the"],
  scaling: ["Which scheme for", "has the"],
  "head-to-head": ["Which of two schemes for", "has the"],
  layers: ["How does a scheme for", "reach its"],
  "trade-offs": ["Which schemes for", "best balance two goals"],
};

/** Shows a comparison's question as one sentence, whose parts can be changed. */
export function Question(props: FilterProps) {
  const { form, answer } = props;
  const [before, after] = WORDS[form.kind];
  const shape = "sizes" in answer && describeWorkload(form.family, answer.workload);
  const varied = "sizes" in answer && answer.verdict && whatItCounts(answer.size_field);
  return (
    <Text component="div" role="group" aria-label="Question" fz={{ base: 17, sm: 20 }} lh={1.55}>
      {before} <FamilySelect {...props} /> {after}{" "}
      {form.kind !== "trade-offs" && <GoalSelect {...props} />}{" "}
      {form.kind === "scaling" ? (
        `for each ${varied ? `number of ${varied}` : "size"}${shape ? ` (${shape})` : ""}`
      ) : (
        <>
          with <WorkloadSelect {...props} />
        </>
      )}{" "}
      on curves with <SecuritySelect {...props} /> of security?
    </Text>
  );
}

/** Another family drops the rest of the question, since little of it carries over. */
function FamilySelect({ form }: FilterProps) {
  const { families } = usePageCatalog();
  const { search, family } = useComparisonUrl();
  const navigate = useNavigate();
  const view = search.get("view") ?? "";
  const invalid = form.refusal?.field === "family";
  return (
    <InlineSelect
      label="Family"
      value={invalid ? form.valueOf("family", "") : (form.settled ? form.family : family).id}
      options={families.map(({ id, name }) => ({ value: id, label: inSentence(name) }))}
      invalid={invalid}
      onChange={(family) =>
        void navigate(`?${withParameters(new URLSearchParams(), { view, family })}`)
      }
    />
  );
}

function GoalSelect({ form, answer }: FilterProps) {
  const { search } = useComparisonUrl();
  const { goal } = answer.question;
  const asked = goalAsked({ form, answer }, search);
  const weighted = asked.includes("=");
  // Weights start from the last ones, or else from those of the goal in view.
  const start = Object.entries((goal.size_of ? form.family.goals[0]! : goal).weights ?? {});
  const named = [...allGoals(form.family), goal].filter(({ id }) => !id.includes("="));
  const options = [...new Map(named.map(({ id, name }) => [id, inSentence(name)]))].map(
    ([value, label]) => ({ value, label }),
  );
  const [kept, keep] = useStoredDraft<Record<string, string>>("weights", {});
  const family = form.family.id;
  const custom = weighted ? asked : (kept[family] ?? start.map((each) => each.join("=")).join());
  function choose(chosen: string) {
    if (goal.id.includes("=")) keep({ ...kept, [family]: goal.id });
    form.choose({ goal: chosen, weights: "" });
  }
  return (
    <InlineSelect
      label="Goal"
      value={asked}
      options={[...options, { value: custom, label: "lowest time by my own weights" }]}
      invalid={["goal", "weights"].includes(form.refusal?.field ?? "")}
      onChange={choose}
    />
  );
}

function WorkloadSelect({ form, answer }: FilterProps) {
  const fieldIds = allWorkloadFieldIds(usePageCatalog());
  const { family, offers, settled, refusal } = form;
  const { workload = {}, workload_id: id = "" } = conditionsOf(answer);
  const typed = workloadInUrl(family, useComparisonUrl().search);
  const pending = !settled && Object.keys(typed).length > 0;
  const measured = offers?.available.workloads ?? [];
  return (
    <InlineSelect
      label="Workload"
      value={pending ? "" : form.valueOf("workload", id)}
      options={workloadOptions(family, measured, pending ? "" : id, pending ? typed : workload)}
      invalid={["workload", ...fieldIds].includes(refusal?.field ?? "")}
      onChange={(workload) => form.choose({ ...clearedParameters(fieldIds), workload })}
    />
  );
}

function SecuritySelect({ form, answer }: FilterProps) {
  const bands = usePageCatalog().security_bands;
  const inBits = (band: string) => `${band.replace("-", "–")} bits`;
  return (
    <InlineSelect
      label="Security"
      value={form.valueOf("security", conditionsOf(answer).security)}
      options={optionsWithCoverage(bands, form.offers?.available.security, inBits)}
      invalid={form.refusal?.field === "security"}
      onChange={(security) => form.choose({ security, curve: "" })}
    />
  );
}

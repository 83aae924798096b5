import type { Catalog, Family, Sweep, WorkloadField } from "@/api/types";
import { excludeEachOther, familyOf } from "@/lib/catalog";
import { groupBy } from "@/lib/group-by";
import { findAmbiguousComma, splitNames, splitNumbers, toJsonValue } from "@/lib/split-list";

/** The job form as typed: the sweep's axes and the family's workload fields. Lists have commas. */
export type Draft = Record<string, string>;

const LIST_AXES = ["schemes", "variants", "curves", "arithmetic", "sharing"] as const;

/**
 * Lists the mutually exclusive ways to give a workload, each by its first field. The draft's `by`
 * names the chosen one.
 */
export const workloadAlternatives = (family: Family) =>
  family.workload_fields.reduce<WorkloadField[]>(
    (found, field) =>
      field.excludes?.length && found.every((other) => excludeEachOther(field, other))
        ? [...found, field]
        : found,
    [],
  );

/** Lists the workload fields that go with the chosen way to give a workload. */
export function fieldsInUse(draft: Draft, family: Family) {
  const chosen = family.workload_fields.find(({ id }) => id === draft.by);
  return family.workload_fields.filter((field) => !chosen || !excludeEachOther(field, chosen));
}

/** Lists the chosen schemes' parameters. The draft has each under `parameters.NAME`. */
export function parametersInUse(draft: Draft, catalog: Catalog) {
  const chosen = catalog.schemes.filter(({ id }) => splitNames(draft.schemes).includes(id));
  const all = chosen.flatMap((scheme) =>
    Object.entries(scheme.parameters ?? {}).map(([id, parameter]) => ({
      id,
      scheme,
      ...parameter,
    })),
  );
  return groupBy(all, ({ id }) => id).map(([first]) => first);
}

/** Turns a preset or default sweep into a draft. Its workloads must form a full grid. */
export function draftFromSweep({
  workloads = [],
  parameters = {},
  ...axes
}: Partial<Sweep>): Draft {
  const fields = workloads.flatMap((workload) => Object.entries(workload));
  const valuesOf = (id: string) => fields.filter(([name]) => name === id).map(([, value]) => value);
  return Object.fromEntries([
    ...Object.entries(axes).map(([axis, values]) => [axis, String(values)] as const),
    ...Object.entries(parameters).map(([id, all]) => [`parameters.${id}`, String(all)] as const),
    ...fields.map(([id]) => [id, [...new Set(valuesOf(id))].join(", ")] as const),
  ]);
}

/** Reads a draft from a query string, on top of its family's defaults. */
export function readDraft(search: string, catalog: Catalog): Draft {
  const given = Object.fromEntries(new URLSearchParams(search));
  const family = familyOf(catalog, given.family);
  const defaults = draftFromSweep(catalog.sweep_defaults[family.id] ?? {});
  const alternatives = workloadAlternatives(family).map(({ id }) => id);
  const by = [given.by, alternatives.find((id) => given[id]), alternatives[0]].find(
    (id) => id && alternatives.includes(id),
  );
  return { ...defaults, ...given, family: family.id, ...(by && { by }) };
}

const takesNumbers = ({ type }: WorkloadField) => type === "integer" || type === "amount";

/** Builds one workload for each combination of the listed values. */
function workloadsOf(draft: Draft, family: Family): object[] {
  return fieldsInUse(draft, family).reduce<object[]>(
    (workloads, field) => {
      const text = draft[field.id]?.trim();
      if (!text) return workloads;
      const choices = field.type === "choice" ? splitNames(text) : [text];
      const values = takesNumbers(field) ? splitNumbers(text).map(toJsonValue) : choices;
      return workloads.flatMap((workload) =>
        values.map((value) => ({ ...workload, [field.id]: value })),
      );
    },
    [{}],
  );
}

const listAxesOf = (family: Family) =>
  LIST_AXES.filter((id) => id !== "sharing" || family.has_sharing);

/** Builds the sweep to submit. The API validates it, in the same words as the command. */
export function sweepFromDraft(draft: Draft, catalog: Catalog) {
  const family = familyOf(catalog, draft.family);
  const parameters = parametersInUse(draft, catalog)
    .map(({ id }) => [id, splitNames(draft[`parameters.${id}`])] as const)
    .filter(([, values]) => values.length);
  return {
    ...Object.fromEntries(listAxesOf(family).map((axis) => [axis, splitNames(draft[axis])])),
    ...(parameters.length && { parameters: Object.fromEntries(parameters) }),
    workloads: workloadsOf(draft, family),
    effort: draft.effort,
    ...(draft.skip_past_limits === "true" && { skip_past_limits: true }),
  } as Sweep;
}

/** Finds an empty or ambiguous field, which must be corrected before the API is asked. */
export function findDraftError(draft: Draft, family: Family) {
  const empty = [...listAxesOf(family), draft.by].find((name) => name && !draft[name]?.trim());
  if (empty) return { field: empty, message: "This cannot be empty." };
  for (const { id } of fieldsInUse(draft, family).filter(takesNumbers)) {
    const ambiguous = findAmbiguousComma(draft[id] ?? "");
    if (!ambiguous) continue;
    const { word, asOneNumber, asList } = ambiguous;
    return {
      field: id,
      message: `Is ${word} one number? Write \`${asOneNumber}\`, or \`${asList}\`.`,
    };
  }
}

/** Maps an API error's path to a form field: `workloads[2].attributes` gives `attributes`. */
export const fieldOfErrorPath = (path: string | null | undefined) =>
  path?.replace(/\[\d+\]/g, "").replace(/^workloads\./, "");

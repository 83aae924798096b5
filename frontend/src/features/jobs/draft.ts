import type { Catalog, Family, Sweep, WorkloadField } from "@/api/types";
import { clash, familyOf } from "@/lib/catalog";
import { groupBy } from "@/lib/group-by";
import { findAmbiguousComma, splitNames, splitNumbers, toJsonValue } from "@/lib/split-list";

/** The form as typed: the sweep's axes and the family's workload fields. Lists have commas. */
export type Draft = Record<string, string>;

const LISTS = ["schemes", "variants", "curves", "arithmetic", "sharing"] as const;

/** The ways to give a workload, each by its first field. The draft's `by` names one. */
export const alternativesOf = (family: Family) =>
  family.workload_fields.reduce<WorkloadField[]>(
    (found, field) =>
      field.excludes?.length && found.every((other) => clash(field, other))
        ? [...found, field]
        : found,
    [],
  );

export function fieldsInUse(draft: Draft, family: Family) {
  const chosen = family.workload_fields.find(({ id }) => id === draft.by);
  return family.workload_fields.filter((field) => !chosen || !clash(field, chosen));
}

/** Those of the chosen schemes. The draft has each under `parameters.NAME`. */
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

/** For the catalog's sweeps, whose workloads are every combination of their fields' values. */
export function draftOf({ workloads = [], parameters = {}, ...axes }: Partial<Sweep>): Draft {
  const fields = workloads.flatMap((workload) => Object.entries(workload));
  const valuesOf = (id: string) => fields.filter(([name]) => name === id).map(([, value]) => value);
  return Object.fromEntries([
    ...Object.entries(axes).map(([axis, values]) => [axis, String(values)] as const),
    ...Object.entries(parameters).map(([id, all]) => [`parameters.${id}`, String(all)] as const),
    ...fields.map(([id]) => [id, [...new Set(valuesOf(id))].join(", ")] as const),
  ]);
}

export function readDraft(search: string, catalog: Catalog): Draft {
  const given = Object.fromEntries(new URLSearchParams(search));
  const family = familyOf(catalog, given.family);
  const defaults = draftOf(catalog.sweep_defaults[family.id] ?? {});
  const alternatives = alternativesOf(family).map(({ id }) => id);
  const by = [given.by, alternatives.find((id) => given[id]), alternatives[0]].find(
    (id) => id && alternatives.includes(id),
  );
  return { ...defaults, ...given, family: family.id, ...(by && { by }) };
}

const takesNumbers = ({ type }: WorkloadField) => type === "integer" || type === "amount";

/** One for each combination of the values listed. */
function workloadsOf(draft: Draft, family: Family): object[] {
  return fieldsInUse(draft, family).reduce<object[]>(
    (workloads, field) => {
      const text = draft[field.id]?.trim();
      if (!text) return workloads;
      const choices = field.type === "choice" ? splitNames(text) : [text];
      const values = takesNumbers(field) ? splitNumbers(text).map(toJsonValue) : choices;
      return workloads.flatMap((own) => values.map((value) => ({ ...own, [field.id]: value })));
    },
    [{}],
  );
}

const listsOf = (family: Family) => LISTS.filter((id) => id !== "sharing" || family.has_sharing);

/** Unchecked: the API says what is wrong, in the same words as the command. */
export function sweepOf(draft: Draft, catalog: Catalog) {
  const family = familyOf(catalog, draft.family);
  const parameters = parametersInUse(draft, catalog)
    .map(({ id }) => [id, splitNames(draft[`parameters.${id}`])] as const)
    .filter(([, values]) => values.length);
  return {
    ...Object.fromEntries(listsOf(family).map((axis) => [axis, splitNames(draft[axis])])),
    ...(parameters.length && { parameters: Object.fromEntries(parameters) }),
    workloads: workloadsOf(draft, family),
    effort: draft.effort,
    ...(draft.skip_past_limits === "true" && { skip_past_limits: true }),
  } as Sweep;
}

/** What must be mended before there is anything to ask the API about. */
export function faultIn(draft: Draft, family: Family) {
  const empty = [...listsOf(family), draft.by].find((name) => name && !draft[name]?.trim());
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

/** `workloads[2].attributes` belongs to the field `attributes`, and `sharing[0]` to `sharing`. */
export const fieldAt = (place: string | null | undefined) =>
  place?.replace(/\[\d+\]/g, "").replace(/^workloads\./, "");

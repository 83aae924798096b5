import type { Catalog, Family, Sweep } from "@/api/types";
import { familyOf } from "@/lib/catalog";

/** The form as typed: the sweep's axes and the family's workload fields. Lists have commas. */
export type Draft = Record<string, string>;

const LISTS = ["schemes", "variants", "curves", "arithmetic", "sharing"] as const;

export const itemsOf = (text = "") =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

/** The fields of which a workload takes just one. The draft's `by` names that one. */
export const alternativesOf = (family: Family) =>
  family.workload_fields.filter((field) => field.excludes?.length);

export function fieldsInUse(draft: Draft, family: Family) {
  const chosen = family.workload_fields.find(({ id }) => id === draft.by);
  return family.workload_fields.filter(({ id }) => !chosen?.excludes?.includes(id));
}

/** For the catalog's sweeps, whose workloads are every combination of their fields' values. */
export function draftOf({ workloads = [], ...axes }: Partial<Sweep>): Draft {
  const fields = workloads.flatMap((workload) => Object.entries(workload));
  const valuesOf = (id: string) => fields.filter(([name]) => name === id).map(([, value]) => value);
  return Object.fromEntries([
    ...Object.entries(axes).map(([axis, values]) => [axis, String(values)] as const),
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

/** Anything but a plain list goes on whole, for the API to refuse: `1,024` is not 1 and 24. */
function integersOf(text: string): (number | string)[] {
  const items = text.split(/[\s,]+/).filter(Boolean);
  return items.length && items.every((item) => /^(0|[1-9]\d*)$/.test(item))
    ? items.map(Number)
    : [text];
}

/** One for each combination of the integers listed. */
function workloadsOf(draft: Draft, family: Family): object[] {
  return fieldsInUse(draft, family).reduce<object[]>(
    (workloads, { id, type }) => {
      const text = draft[id]?.trim();
      if (!text) return workloads;
      const values = type === "integer" ? integersOf(text) : [text];
      return workloads.flatMap((workload) => values.map((value) => ({ ...workload, [id]: value })));
    },
    [{}],
  );
}

/** Unchecked: the API says what is wrong, in the same words as the command. */
export const sweepOf = (draft: Draft, family: Family) =>
  ({
    ...Object.fromEntries(LISTS.map((axis) => [axis, itemsOf(draft[axis])])),
    workloads: workloadsOf(draft, family),
    effort: draft.effort,
  }) as Sweep;

/** What is still to be filled in, before there is anything to ask the API about. */
export const emptyField = (draft: Draft) =>
  [...LISTS, draft.by].find((name) => name && !draft[name]?.trim());

/** `workloads[2].attributes` belongs to the field `attributes`, and `sharing[0]` to `sharing`. */
export const fieldAt = (place: string | null | undefined) =>
  place
    ?.replace(/\[\d+\]/g, "")
    .split(".")
    .at(-1);

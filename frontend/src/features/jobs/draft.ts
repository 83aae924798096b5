import type { Catalog, Family, Sweep } from "@/api/types";

/** The form as typed: the sweep's axes and the family's workload fields. Lists have commas. */
export type Draft = Record<string, string>;

export const itemsOf = (text = "") => text.split(/[\s,]+/).filter(Boolean);

export function readDraft(search: string, catalog: Catalog): { family: Family; draft: Draft } {
  const given = Object.fromEntries(new URLSearchParams(search));
  const family = catalog.families.find(({ id }) => id === given.family) ?? catalog.families[0]!;
  const schemes = catalog.schemes.filter((scheme) => scheme.family === family.id);
  const size = family.workload_fields[0];
  const sized = family.workload_fields.some(({ id }) => id in given);
  const draft = {
    schemes: schemes.map(({ id }) => id).join(),
    variants: "named",
    curves: "bls12-381",
    arithmetic: "tuned",
    sharing: "lsss",
    effort: "standard",
    ...(size && !sized ? { [size.id]: "100" } : {}),
    ...given,
  };
  return { family, draft };
}

/** One for each combination of the integers listed. */
function workloadsOf(draft: Draft, family: Family): object[] {
  return family.workload_fields.reduce<object[]>(
    (workloads, { id, type }) => {
      const text = draft[id]?.trim() ?? "";
      const values =
        type === "integer"
          ? itemsOf(text).map((item) => (/^\d+$/.test(item) ? Number(item) : item))
          : [text];
      if (!text) return workloads;
      return workloads.flatMap((workload) => values.map((value) => ({ ...workload, [id]: value })));
    },
    [{}],
  );
}

/** Unchecked: the API says what is wrong, in the same words as the command. */
export const sweepOf = (draft: Draft, family: Family) =>
  ({
    schemes: itemsOf(draft.schemes),
    variants: itemsOf(draft.variants),
    curves: itemsOf(draft.curves),
    arithmetic: itemsOf(draft.arithmetic),
    sharing: itemsOf(draft.sharing),
    workloads: workloadsOf(draft, family),
    effort: draft.effort,
  }) as Sweep;

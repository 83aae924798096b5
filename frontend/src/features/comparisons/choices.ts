import type { Comparison, Conditions, Kind } from "@/api/comparisons";
import type { Catalog, Family } from "@/api/types";
import { type Choices, cleared } from "@/lib/address";
import { clash, familyOf, isShort, sizeFieldOf } from "@/lib/catalog";
import { filterableProperties } from "@/lib/properties";

const GOAL = ["goal", "weights"];
const METHODS = ["arithmetic", "sharing"];
export const SIDES = ["a", "b", "vary"];
const ONLY_SHOWN = ["view", "open", "operation", "axes", "of", "format"];

export const workloadFields = (catalog: Catalog) =>
  catalog.families.flatMap((family) => family.workload_fields.map(({ id }) => id));

/** As the API finds it: by its name, by a scheme, or by the workload's fields. */
export function familyAsked(catalog: Catalog, search: URLSearchParams) {
  const scheme = search.get("scheme")?.split(",")[0]?.toLowerCase();
  const given = workloadFields(catalog).filter((id) => search.get(id));
  const fitting = catalog.families.find((family) =>
    given.every((name) => family.workload_fields.some(({ id }) => id === name)),
  );
  const ofScheme = catalog.schemes.find(({ id }) => id === scheme)?.family;
  return familyOf(catalog, search.get("family") ?? ofScheme ?? fitting?.id);
}

/** Those that shape a generated workload, its size among them. */
export const shapingFields = (family: Family) =>
  family.workload_fields.filter((field) => isShort(field) && !clash(field, sizeFieldOf(family)));

/** The views share one address, so each route is sent all of it but this. */
export function notFor(family: Family, kind: Exclude<Kind, "head-to-head">): string[] {
  const sized = family.workload_fields.filter(
    (field) => field.id === family.size_field || !shapingFields(family).includes(field),
  );
  const own = {
    leaderboard: ["x", "y", "sizes"],
    scaling: ["x", "y", "workload", ...sized.map(({ id }) => id)],
    "trade-offs": [...GOAL, "sizes"],
    layers: ["x", "y", "sizes", "scheme", "owner", ...METHODS, ...filterableProperties(family)],
  };
  return [...ONLY_SHOWN, ...SIDES, ...own[kind]];
}

export function conditionsOf(answer: Comparison): Conditions {
  if ("a" in answer) return answer.a.conditions;
  return "workload" in answer
    ? { ...answer.conditions, workload: answer.workload }
    : answer.conditions;
}

/**
 * What the API used, to go into the address with any change. Left to its defaults, the API would
 * move to whatever has measurements, and changing the arithmetic could change the workload unnoticed.
 */
export function pinned(conditions: Conditions, measured: string[], fields: string[]): Choices {
  const { family, security, arithmetic, sharing, workload = {}, workload_id: id } = conditions;
  const common = { family, security, arithmetic, sharing: sharing ?? "" };
  if (!id) return common;
  // The API knows the ids of stored workloads only. Any other goes by its fields.
  if (measured.includes(id)) return { ...common, ...cleared(fields), workload: id };
  const given = Object.entries(workload).map(([name, value]) => [name, String(value)] as const);
  return { ...common, workload: "", ...Object.fromEntries(given) };
}

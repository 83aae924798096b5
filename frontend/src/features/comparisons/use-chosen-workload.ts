import { useComparison } from "@/api/get-comparison";
import type { UrlParameters } from "@/lib/url-parameters";
import { generatorFields, typedWorkload, workloadInUrl } from "./parameters";
import { useComparisonUrl } from "./use-comparison-url";

/**
 * Reads the workload that another view chose, for Scaling, which keeps all of it but the size.
 * `fields` is undefined while a workload's id is looked up, and `leftOut` names what cannot grow.
 */
export function useChosenWorkload(wanted: boolean): { fields?: UrlParameters; leftOut: string[] } {
  const { search, family } = useComparisonUrl();
  const id = wanted && search.get("workload");
  const lookup = useComparison(
    "leaderboard",
    id ? new URLSearchParams({ family: family.id, workload: id }) : undefined,
  );
  if (!wanted) return { fields: {}, leftOut: [] };
  if (id && (lookup.isPending || lookup.isPlaceholderData)) return { leftOut: [] };
  const stored = id ? lookup.data?.conditions.workload : undefined;
  const given = stored ?? workloadInUrl(family, search);
  const generating = generatorFields(family).map((field) => field.id);
  return {
    fields: stored ? typedWorkload(family, stored) : {},
    leftOut: Object.keys(given).filter((name) => !generating.includes(name)),
  };
}

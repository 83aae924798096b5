import type { Catalog, Measurement, Sweep } from "@/api/types";
import { familyOf } from "@/lib/catalog";
import { formatPlacement } from "@/lib/format-text";

/** Names a cell's placement by its variants, or spells it out if it has none. */
export function placementName(cell: Pick<Measurement, "variants" | "placement" | "parameters">) {
  const spelt = Object.entries(cell.placement).map((each) => each.join(":"));
  const { length } = cell.variants;
  const names = length > 6 ? [...cell.variants.slice(0, 3), `${length - 3} more`] : cell.variants;
  return formatPlacement({ ...cell, placement_name: names.join(", ") || spelt.join(" ") });
}

/** Lists a sweep's sharings, or nothing if its family has none. Every sweep names one anyway. */
export function sharingOf(catalog: Catalog, { schemes, sharing }: Sweep) {
  const family = catalog.schemes.find(({ id }) => schemes?.includes(id))?.family;
  return familyOf(catalog, family).has_sharing ? sharing?.join(", ") : undefined;
}

import type { Catalog, Family } from "@/api/types";
import { describeVariant, nameOf } from "@/lib/catalog";
import { formatFields } from "@/lib/format-text";
import type { Unranked } from "./types";

/** Says which build a figure is of: "BN254, placed for decryption, block size: 64". */
export const describeBuild = (
  catalog: Catalog,
  family: Family,
  { curve, placement_name, parameters }: NonNullable<Unranked["nearest"]>,
) =>
  [nameOf(catalog.curves, curve), describeVariant(family, placement_name), formatFields(parameters)]
    .filter(Boolean)
    .join(", ");

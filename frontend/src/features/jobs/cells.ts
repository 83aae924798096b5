import type { Measurement } from "@/api/types";

export const placementName = (cell: Pick<Measurement, "variants" | "placement">) =>
  cell.variants.join(", ") ||
  Object.entries(cell.placement)
    .map(([component, group]) => `${component}:${group}`)
    .join(" ");

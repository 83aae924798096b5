import { formatMs, formatNumber } from "@/lib/format-number";

/** Returns the unit to display: ms for our measurements, or the unit of a user's cost table. */
export const displayUnit = (unit: string) => (unit === "ns" ? "ms" : unit);

/** Formats an estimated cost in its `displayUnit`. */
export const formatEstimate = (cost: number, unit: string) =>
  unit === "ns" ? formatMs(cost) : formatNumber(cost);

import { formatMs, formatNumber } from "@/lib/format-number";

/** What was measured here is in nanoseconds. A user's table keeps its own unit. */
export const unitName = (unit: string) => (unit === "ns" ? "ms" : unit);

export const formatAmount = (cost: number, unit: string) =>
  unit === "ns" ? formatMs(cost) : formatNumber(cost);

import type { Cost, Goal, Ratio } from "@/api/comparisons";
import { formatId } from "./format";
import { formatInteger, formatInterval, formatMs, formatNumber, toMs } from "./format-number";

export const unitOf = (goal: Goal) => (goal.size_of ? "bytes" : "ms");

/** In the goal's unit. */
export const valueOf = (cost: Cost) => cost.size_bytes ?? toMs(cost.time_ns ?? 0);

/** Without its unit. A size is exact, so it keeps every digit. */
export const formatCost = ({ size_bytes, time_ns }: Cost) =>
  typeof size_bytes === "number" ? formatInteger(size_bytes) : formatMs(time_ns ?? 0);

export const describeCost = (cost: Cost) =>
  cost.interval_ns
    ? `${formatCost(cost)} ms (${formatInterval(cost.interval_ns)})`
    : `${formatCost(cost)} ${typeof cost.size_bytes === "number" ? "bytes" : "ms"}`;

export function describeRatio({ ratio, interval: [low, high] }: Ratio): string {
  const interval = low < high ? ` (${formatNumber(low)}–${formatNumber(high)})` : "";
  return `${formatNumber(ratio)}×${interval}`;
}

export const isWeighted = (goal: Goal) => goal.id.includes("=");

/** What a goal minimises, with its unit: "Fastest decryption" gives "Decryption (ms)". */
export function quantityOf(goal: Goal): string {
  const name = formatId(goal.name.replace(/^\S+ /, ""));
  return `${name}${isWeighted(goal) ? `: ${goal.id}` : ""} (${unitOf(goal)})`;
}

/** With its id, if that is an abbreviation or the weights. */
export const goalLabel = ({ id, name }: Goal) => (/[A-Z=]/.test(id) ? `${name} (${id})` : name);

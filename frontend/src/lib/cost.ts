import type { Cost, Goal, Ratio } from "@/api/comparisons";
import {
  formatInteger,
  formatInterval,
  formatMs,
  formatNumber,
  formatPercent,
  formatTimes,
  toMs,
} from "./format-number";
import { formatId } from "./format-text";

export const unitOf = (goal: Goal) => (goal.size_of ? "bytes" : "ms");

/** Returns a cost in its goal's unit: bytes or milliseconds. */
export const costInGoalUnit = (cost: Cost) => cost.size_bytes ?? toMs(cost.time_ns ?? 0);

/** Formats a cost without its unit. A size is exact, so it keeps every digit. */
export const formatCost = ({ size_bytes, time_ns }: Cost) =>
  typeof size_bytes === "number" ? formatInteger(size_bytes) : formatMs(time_ns ?? 0);

/** Formats a cost with its unit and any interval: "1.28 ms (1.25–1.31)". */
export const describeCost = (cost: Cost) =>
  cost.interval_ns
    ? `${formatCost(cost)} ms (${formatInterval(cost.interval_ns)})`
    : `${formatCost(cost)} ${typeof cost.size_bytes === "number" ? "bytes" : "ms"}`;

export function describeRatio({ ratio, interval: [low, high] }: Ratio): string {
  const interval = low < high ? ` (${formatNumber(low)}–${formatNumber(high)})` : "";
  return `${formatNumber(ratio)}×${interval}`;
}

export const isWeighted = (goal: Goal) => goal.id.includes("=");

/** Names what a goal minimises, with its unit: "Fastest decryption" gives "Decryption (ms)". */
export function quantityLabel(goal: Goal): string {
  const name = formatId(goal.name.replace(/^\S+ /, ""));
  return `${name}${isWeighted(goal) ? `: ${goal.id}` : ""} (${unitOf(goal)})`;
}

/** Returns a goal's name, followed by its weights if the user gave them. */
export const goalLabel = (goal: Goal) =>
  isWeighted(goal) ? `${goal.name} (${goal.id})` : goal.name;

/** Words an increase over the best cost, where 0.25 is a quarter more: "28 times slower". */
export function describeIncrease(goal: Goal, increase: number): string {
  const amount = increase >= 1 ? formatTimes(1 + increase) : formatPercent(increase);
  return `${amount} ${goal.size_of ? "larger" : "slower"}`;
}

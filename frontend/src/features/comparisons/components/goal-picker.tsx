import type { Goal } from "@/api/comparisons";
import type { Family } from "@/api/types";
import { allGoals } from "@/lib/catalog";
import { goalLabel } from "@/lib/cost";

/** Lists the family's goals as options, and `current` even if it is none of them. */
export function goalOptions(family: Family, current: Goal) {
  const all = new Map([...allGoals(family), current].map((goal) => [goal.id, goal]));
  return [...all.values()].map((goal) => ({ value: goal.id, label: goalLabel(goal) }));
}

import type { Leaderboard } from "@/api/types";

/** The parameters that have a control. An empty `curve` is every curve of the band. */
export type Choices = Record<
  "goal" | "security" | "curve" | "workload" | "arithmetic" | "sharing",
  string
>;

/** What the API used, in its own spelling. */
export function choicesOf({ conditions, question }: Leaderboard, search: URLSearchParams): Choices {
  return {
    goal: question.goal.id,
    security: conditions.security,
    curve: search.get("curve") ? question.curves.join() : "",
    workload: conditions.workload_id,
    arithmetic: conditions.arithmetic,
    sharing: conditions.sharing,
  };
}

/**
 * The query string for `choices`. It names all of them: left to its defaults, the API would move
 * to whatever has measurements, and changing the arithmetic could change the workload unnoticed.
 */
export function searchFor(
  choices: Choices,
  search: URLSearchParams,
  measuredWorkloads: string[],
  workloadFields: string[],
): URLSearchParams {
  const next = new URLSearchParams(search);
  const { workload, ...others } = choices;
  for (const [name, value] of Object.entries(others)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  // The API knows the ids of stored workloads only. Any other keeps its fields.
  if (measuredWorkloads.includes(workload)) {
    next.set("workload", workload);
    for (const field of workloadFields) next.delete(field);
  }
  return next;
}

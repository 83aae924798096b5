import type { Job, Sweep } from "@/api/types";
import { formatCount } from "@/lib/format";

export const POLL_MS = 1500;

export const isActive = (job: Job) => job.status === "queued" || job.status === "running";

export const describeProgress = ({ progress: { cells, succeeded, failed } }: Job) =>
  `${succeeded} of ${formatCount(cells, "cell")} measured${failed ? `, ${failed} failed` : ""}`;

const AXES = ["schemes", "curves", "arithmetic", "sharing", "workloads"] as const;

/** Whether every cell of `inner` is in `outer`. The API has filled in the axes of both. */
export function covers(outer: Sweep, inner: Sweep): boolean {
  const has = (variant: string) => outer.variants?.includes(variant);
  const texts = (values: unknown[] = []) => values.map((value) => JSON.stringify(value));
  return (
    (inner.variants ?? []).every(
      (name) => has(name) || has("all") || (has("named") && name !== "all"),
    ) &&
    AXES.every((axis) => texts(inner[axis]).every((value) => texts(outer[axis]).includes(value)))
  );
}

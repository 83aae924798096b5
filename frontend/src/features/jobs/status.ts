import type { Job, Sweep } from "@/api/types";
import { formatCount, formatInteger, formatRoughDuration } from "@/lib/format-number";

export const POLL_MS = 1500;

export const STATUS_COLOURS: Record<Job["status"], string> = {
  queued: "gray",
  running: "indigo",
  succeeded: "teal",
  failed: "red",
  cancelled: "gray",
};

export const isActive = (job: Job) => job.status === "queued" || job.status === "running";

export const describeProgress = ({
  progress: { cells, succeeded, skipped, declined, failed },
}: Job) =>
  [
    `${formatInteger(succeeded)} of ${formatCount(cells, "cell")} measured`,
    skipped && `${formatInteger(skipped)} skipped`,
    declined && `${formatInteger(declined)} declined`,
    failed && `${formatInteger(failed)} failed`,
  ]
    .filter(Boolean)
    .join(", ");

export const describeWait = ({ queue_position: position, progress: { seconds_left: left } }: Job) =>
  [position && `number ${position} in the queue`, left && `about ${formatRoughDuration(left)} left`]
    .filter(Boolean)
    .join(", ");

const AXES = ["schemes", "curves", "arithmetic", "sharing", "workloads"] as const;

/** Whether every cell of `inner` is in `outer`. The API has filled in the axes of both. */
export function sweepCovers(outer: Sweep, inner: Sweep): boolean {
  const has = (variant: string) => outer.variants?.includes(variant);
  const texts = (values: unknown[] = []) => values.map((value) => JSON.stringify(value));
  return (
    JSON.stringify(inner.parameters ?? {}) === JSON.stringify(outer.parameters ?? {}) &&
    (inner.variants ?? []).every(
      (name) => has(name) || has("all") || (has("named") && name !== "all"),
    ) &&
    AXES.every((axis) => texts(inner[axis]).every((value) => texts(outer[axis]).includes(value)))
  );
}

import { Progress } from "@mantine/core";
import type { Job } from "@/api/types";

/** A progress bar. It is not animated, since the browser often shares the measuring processor. */
export function JobProgress({ job: { progress } }: { job: Job }) {
  return (
    <Progress
      aria-label="Progress"
      value={Math.floor(progress.fraction * 100)}
      color={progress.failed ? "red" : undefined}
      transitionDuration={0}
      my="xs"
    />
  );
}

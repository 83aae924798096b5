import { Progress } from "@mantine/core";
import type { Job } from "@/api/types";

/** Not animated: the browser often shares its processor with the measurement. */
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

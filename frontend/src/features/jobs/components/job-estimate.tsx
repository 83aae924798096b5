import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { useJobEstimate } from "@/features/jobs/api/estimate-job";
import { formatCount, formatRoughDuration } from "@/lib/format-number";
import { LeftOutList } from "./left-out-list";

interface Props {
  estimate: ReturnType<typeof useJobEstimate>;
  /** Why there is no estimate. */
  problem: ReactNode;
}

export function JobEstimate({ estimate: { data, current }, problem }: Props) {
  const left = data ? data.cells - data.skipped : 0;
  return (
    <div role="status" aria-label="Estimate" aria-busy={!problem && !current}>
      {problem ? (
        <Text size="sm" c="var(--mantine-color-error)">
          {problem}
        </Text>
      ) : (
        <>
          <Text size="xl" fw={700}>
            {data ? formatCount(left, "cell") : "Counting the cells"}
            {data && left > 0 && `, about ${formatRoughDuration(data.seconds)}`}
          </Text>
          <Text size="sm" c="dimmed">
            {!!data?.skipped && `It skips ${formatCount(data.skipped, "cell")}. `}
            The time is for one worker, without builds or other jobs.
          </Text>
          <LeftOutList reasons={data?.left_out ?? []} />
        </>
      )}
    </div>
  );
}

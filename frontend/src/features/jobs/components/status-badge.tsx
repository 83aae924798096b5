import { Badge, type MantineSize } from "@mantine/core";
import type { Job } from "@/api/types";
import { STATUS_COLOURS } from "@/features/jobs/status";

export function StatusBadge({ job, size }: { job: Job; size?: MantineSize }) {
  return (
    <>
      <Badge size={size} color={STATUS_COLOURS[job.status]} miw="max-content">
        {job.status}
      </Badge>
      {job.withdrawal && (
        <Badge size={size} color="yellow" miw="max-content">
          withdrawn
        </Badge>
      )}
    </>
  );
}

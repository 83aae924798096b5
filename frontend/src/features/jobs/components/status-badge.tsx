import { Badge, type MantineSize } from "@mantine/core";
import type { Job } from "@/api/types";
import { STATUS_COLOURS } from "@/features/jobs/status";

export function StatusBadge({ job: { status }, size }: { job: Job; size?: MantineSize }) {
  return (
    <Badge size={size} color={STATUS_COLOURS[status]} miw="max-content">
      {status}
    </Badge>
  );
}

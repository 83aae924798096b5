import { Badge, Button } from "@mantine/core";
import type { Job, Sweep } from "@/api/types";
import { RefusedWrite } from "@/components/refused-write";
import { NOT_SUBMITTED, useSubmitJob } from "@/features/jobs/api/submit-job";
import { covers, isActive } from "@/features/jobs/status";

export function MeasureButton({
  sweep,
  label,
  jobs,
}: {
  sweep: Sweep;
  label: string;
  jobs: Job[];
}) {
  const submission = useSubmitJob();
  const job = jobs.find((job) => isActive(job) && covers(job.sweep, sweep));
  if (job) return <Badge>job {job.status}</Badge>;
  return (
    <>
      <Button
        size="compact-xs"
        h={24}
        aria-label={`${label}: ${sweep.schemes.join(", ")}`}
        loading={submission.isPending}
        onClick={() => submission.mutate({ sweep })}
      >
        {label}
      </Button>
      <RefusedWrite write={submission} title={NOT_SUBMITTED} />
    </>
  );
}

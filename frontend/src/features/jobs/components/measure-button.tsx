import { Badge, Button } from "@mantine/core";
import type { Job, Sweep } from "@/api/types";
import { RefusedWrite } from "@/components/refused-write";
import { NOT_SUBMITTED, useSubmitJob } from "@/features/jobs/api/submit-job";
import { covers, isActive } from "@/features/jobs/status";

export function MeasureButton({
  sweep,
  label,
  testbed,
  jobs,
}: {
  sweep: Sweep;
  label: string;
  testbed?: string | null;
  jobs: Job[];
}) {
  const submission = useSubmitJob();
  const here = (job: Job) => !testbed || (job.testbed ?? testbed) === testbed;
  const job = jobs.find((job) => isActive(job) && here(job) && covers(job.sweep, sweep));
  if (job) return <Badge>job {job.status}</Badge>;
  return (
    <>
      <Button
        size="compact-xs"
        h={24}
        aria-label={`${label}: ${sweep.schemes.join(", ")}`}
        loading={submission.isPending}
        onClick={() => submission.mutate({ sweep, testbed })}
      >
        {label}
      </Button>
      <RefusedWrite write={submission} title={NOT_SUBMITTED} />
    </>
  );
}

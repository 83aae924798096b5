import { Badge, Button } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import type { Job, Sweep } from "@/api/types";
import type { MeasureOffer } from "@/components/measure";
import { RefusedWrite } from "@/components/refused-write";
import { NOT_SUBMITTED, useSubmitJobs } from "@/features/jobs/api/submit-job";
import { covers, isActive } from "@/features/jobs/status";

export function MeasureButton({ jobs, ...offer }: MeasureOffer & { jobs: Job[] }) {
  const { sweeps, label, testbed, skipMeasured, onSubmitted } = offer;
  const submission = useSubmitJobs();
  // An effect, so that nothing happens once the user has left the page.
  useDidUpdate(() => {
    if (submission.isSuccess) onSubmitted?.();
  }, [submission.isSuccess]);
  // A job that is stuck on one testbed does not stand in for one that any worker may take.
  const here = (job: Job) =>
    testbed ? (job.testbed ?? testbed) === testbed : !(job.testbed && job.obstacle);
  const jobFor = (sweep: Sweep) =>
    jobs.find((job) => isActive(job) && here(job) && covers(job.sweep, sweep));
  const left = sweeps.filter((sweep) => !jobFor(sweep));
  if (!left.length) return <Badge>job {jobFor(sweeps[0]!)?.status}</Badge>;
  return (
    <>
      <Button
        size="compact-xs"
        h={24}
        aria-label={sweeps.length > 1 ? label : `${label}: ${sweeps[0]?.schemes?.join(", ")}`}
        loading={submission.isPending}
        onClick={() => submission.mutate(left.map((sweep) => ({ sweep, testbed, skipMeasured })))}
      >
        {label}
      </Button>
      <RefusedWrite write={submission} title={NOT_SUBMITTED} />
    </>
  );
}

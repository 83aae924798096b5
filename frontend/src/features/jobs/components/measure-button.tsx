import { Badge, Button } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { useTestbeds } from "@/api/list-testbeds";
import type { Job, Sweep } from "@/api/types";
import type { MeasureOffer } from "@/components/measure";
import { RefusedWrite } from "@/components/refused-write";
import { NOT_SUBMITTED, useSubmitJobs } from "@/features/jobs/api/submit-job";
import { covers, isActive } from "@/features/jobs/status";
import { isRetired } from "@/lib/testbeds";

export function MeasureButton({ jobs, ...offer }: MeasureOffer & { jobs: Job[] }) {
  const { sweeps, label, testbed, skipMeasured, onSubmitted } = offer;
  const submission = useSubmitJobs();
  // An effect, so that nothing happens once the user has left the page.
  useDidUpdate(() => {
    if (submission.isSuccess) onSubmitted?.();
  }, [submission.isSuccess]);
  // A job that is stranded on a retired testbed does not stand in for one that any worker may take.
  const stuck = !testbed && jobs.some((job) => job.testbed && job.obstacle);
  const retired = (useTestbeds(stuck).data ?? []).filter(isRetired).map(({ id }) => id);
  const here = (job: Job) =>
    testbed ? (job.testbed ?? testbed) === testbed : !retired.includes(job.testbed ?? "");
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

import { Badge, Button } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { useTestbeds } from "@/api/list-testbeds";
import type { Job, Sweep } from "@/api/types";
import type { MeasureRequest } from "@/components/measure-button";
import { WriteErrorDialog } from "@/components/write-error-dialog";
import { NOT_SUBMITTED, useSubmitJobs } from "@/features/jobs/api/submit-job";
import { isActive, sweepCovers } from "@/features/jobs/status";
import { isRetired } from "@/lib/testbeds";

/** Submits the sweeps that no active job covers, or shows the status of the job that does. */
export function SubmitSweepsButton({ jobs, ...request }: MeasureRequest & { jobs: Job[] }) {
  const { sweeps, label, testbed, skipMeasured, onSubmitted } = request;
  const submission = useSubmitJobs();
  // An effect, so that nothing happens once the user has left the page.
  useDidUpdate(() => {
    if (submission.isSuccess) onSubmitted?.();
  }, [submission.isSuccess]);
  // A job that waits for a retired testbed will never run, so it covers none of these sweeps.
  const stuck = !testbed && jobs.some((job) => job.testbed && job.obstacle);
  const retired = (useTestbeds(stuck).data ?? []).filter(isRetired).map(({ id }) => id);
  const runsOnTarget = (job: Job) =>
    testbed ? (job.testbed ?? testbed) === testbed : !retired.includes(job.testbed ?? "");
  const jobFor = (sweep: Sweep) =>
    jobs.find((job) => isActive(job) && runsOnTarget(job) && sweepCovers(job.sweep, sweep));
  const uncovered = sweeps.filter((sweep) => !jobFor(sweep));
  if (!uncovered.length) return <Badge>job {jobFor(sweeps[0]!)?.status}</Badge>;
  return (
    <>
      <Button
        size="compact-xs"
        h={24}
        aria-label={sweeps.length > 1 ? label : `${label}: ${sweeps[0]?.schemes?.join(", ")}`}
        loading={submission.isPending}
        onClick={() =>
          submission.mutate(uncovered.map((sweep) => ({ sweep, testbed, skipMeasured })))
        }
      >
        {label}
      </Button>
      <WriteErrorDialog write={submission} title={NOT_SUBMITTED} />
    </>
  );
}

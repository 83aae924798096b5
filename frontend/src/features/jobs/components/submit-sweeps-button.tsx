import { Badge } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { useTestbeds } from "@/api/list-testbeds";
import type { Job, Sweep } from "@/api/types";
import type { MeasureRequest } from "@/components/measure-button";
import { TimedButton } from "@/components/timed-button";
import { WriteErrorDialog } from "@/components/write-error-dialog";
import { NOT_SUBMITTED, useSubmitJobs } from "@/features/jobs/api/submit-job";
import { isActive, sweepCovers } from "@/features/jobs/status";
import { isRetired } from "@/lib/testbeds";

/** Submits the sweeps that no active job covers, or shows the status of the job that does. */
export function SubmitSweepsButton({ jobs, ...request }: MeasureRequest & { jobs: Job[] }) {
  const { sweeps, label, inRow, testbed, skipMeasured, onSubmitted } = request;
  const { submission, allowRepeat } = useSubmitJobs();
  // An effect, so that nothing happens once the user has left the page.
  useDidUpdate(() => {
    if (submission.isSuccess) onSubmitted?.();
  }, [submission.isSuccess]);
  // Once its jobs have ended, a press asks for more rounds and is no repeat of the first press.
  const hasEnded = ({ id }: Job) => jobs.some((job) => job.id === id && !isActive(job));
  const started = submission.data?.filter(isActive) ?? [];
  const ended = started.length > 0 && started.every(hasEnded);
  useDidUpdate(() => {
    if (ended) allowRepeat();
  }, [ended]);
  // A job that waits for a retired testbed will never run, so it covers none of these sweeps.
  const stuck = !testbed && jobs.some((job) => job.testbed && job.obstacle);
  const retired = (useTestbeds(stuck).data ?? []).filter(isRetired).map(({ id }) => id);
  const runsOnTarget = (job: Job) =>
    testbed ? (job.testbed ?? testbed) === testbed : !retired.includes(job.testbed ?? "");
  const jobFor = (sweep: Sweep) =>
    jobs.find((job) => isActive(job) && runsOnTarget(job) && sweepCovers(job.sweep, sweep));
  const requests = sweeps
    .filter((sweep) => !jobFor(sweep))
    .map((sweep) => ({ sweep, testbed, skipMeasured }));
  if (!requests.length) return <Badge component="span">job {jobFor(sweeps[0]!)?.status}</Badge>;
  return (
    <>
      <TimedButton
        size="compact-xs"
        h={24}
        variant={inRow ? "default" : "filled"}
        aria-label={sweeps.length > 1 ? label : `${label}: ${sweeps[0]?.schemes?.join(", ")}`}
        requests={requests}
        onDemand={inRow}
        loading={submission.isPending}
        onClick={() => submission.mutate(requests)}
      >
        {label}
      </TimedButton>
      <WriteErrorDialog write={submission} title={NOT_SUBMITTED} />
    </>
  );
}

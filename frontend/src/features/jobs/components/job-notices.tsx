import { Alert } from "@mantine/core";
import type { Job } from "@/api/types";
import { Message } from "@/components/message";
import { TextLink } from "@/components/text-link";
import { describeProgress, isActive } from "@/features/jobs/status";
import { formatCount } from "@/lib/format-number";
import { JobProgress } from "./job-progress";

/** Reports the job under way, and the newest one if it failed. `jobs` come newest first. */
export function JobNotices({ jobs }: { jobs: Job[] }) {
  const active = jobs.filter(isActive);
  const current = active.find((job) => job.status === "running") ?? active.at(-1);
  const [newest] = jobs;
  return (
    <>
      {current && (
        <Alert role="note" py="xs">
          <b>
            {current.submitter === "starter" ? "The starter sweep" : "A job"} is {current.status}.
          </b>{" "}
          This page fills by itself: {describeProgress(current)}
          {active.length > 1 && `, and ${formatCount(active.length - 1, "more job")} to go`}.{" "}
          {current.obstacle && <Message text={`${current.obstacle.split("\n")[0]} `} />}
          <TextLink to={`/jobs/${current.id}`}>Follow it</TextLink>
          <JobProgress job={current} />
        </Alert>
      )}
      {newest?.status === "failed" && (
        <Alert color="red" py="xs">
          <b>The last job failed:</b> {describeProgress(newest)}.{" "}
          <TextLink to={`/jobs/${newest.id}`}>See why</TextLink>
        </Alert>
      )}
    </>
  );
}

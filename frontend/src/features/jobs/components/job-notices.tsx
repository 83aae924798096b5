import { Text } from "@mantine/core";
import type { Job } from "@/api/types";
import { Message } from "@/components/message";
import { TextLink } from "@/components/text-link";
import { describeProgress, isActive } from "@/features/jobs/status";
import { formatCount } from "@/lib/format-number";

/**
 * Reports the job under way, and the newest one if it failed or declined cells. `jobs` come newest
 * first. Neither need measure anything that the page shows, so the lines promise nothing about it.
 */
export function JobNotices({ jobs }: { jobs: Job[] }) {
  const active = jobs.filter(isActive);
  const current = active.find((job) => job.status === "running") ?? active.at(-1);
  const [newest] = jobs;
  return (
    <>
      {current && (
        <Text role="note" size="xs">
          <b>
            {current.submitter === "starter" ? "The starter sweep" : "A job"} is {current.status}:
          </b>{" "}
          {describeProgress(current)}
          {active.length > 1 && `, and ${formatCount(active.length - 1, "more job")} to go`}.{" "}
          {current.obstacle && <Message text={`${current.obstacle.split("\n")[0]} `} />}
          <TextLink to={`/jobs/${current.id}`}>Follow it</TextLink>
        </Text>
      )}
      {newest &&
        !isActive(newest) &&
        (newest.status === "failed" || newest.progress.declined > 0) && (
          <Text role="alert" size="xs">
            <b>The last job {newest.status === "failed" ? "failed" : "left cells out"}:</b>{" "}
            {describeProgress(newest)}. <TextLink to={`/jobs/${newest.id}`}>See why</TextLink>
          </Text>
        )}
    </>
  );
}

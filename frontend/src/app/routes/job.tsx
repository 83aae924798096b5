import { useOutletContext, useParams } from "react-router";
import type { Catalog } from "@/api/types";
import { ApiCall } from "@/components/api-call";
import { Page } from "@/components/page";
import { QueryResult } from "@/components/query-result";
import { TextLink } from "@/components/text-link";
import { useJob } from "@/features/jobs/api/get-job";
import { FailedCells } from "@/features/jobs/components/failed-cells";
import { JobResults } from "@/features/jobs/components/job-results";
import { JobState } from "@/features/jobs/components/job-state";
import { JobSummary } from "@/features/jobs/components/job-summary";
import { LeftOutList } from "@/features/jobs/components/left-out-list";
import { ObstacleAlert } from "@/features/jobs/components/obstacle-alert";

export function JobRoute() {
  const catalog = useOutletContext<Catalog>();
  const { id = "" } = useParams();
  const recoveryAction = <TextLink to="/jobs">Show all jobs</TextLink>;
  return (
    <Page title={`Job ${id}`}>
      <QueryResult query={useJob(id)} what="this job" recoveryAction={recoveryAction}>
        {(job) => (
          <>
            <ObstacleAlert text={job.obstacle} />
            <JobState job={job} />
            <LeftOutList reasons={job.left_out} />
            <FailedCells catalog={catalog} cells={job.failures} total={job.progress.failed} />
            <JobResults catalog={catalog} job={job} />
            <JobSummary catalog={catalog} job={job} />
            <ApiCall paths={[`/jobs/${job.id}`, `/measurements?job=${job.id}`]} />
          </>
        )}
      </QueryResult>
    </Page>
  );
}

import { useOutletContext, useParams } from "react-router";
import type { Catalog } from "@/api/types";
import { ApiCall } from "@/components/api-call";
import { Page } from "@/components/page";
import { QueryResult } from "@/components/query-result";
import { TextLink } from "@/components/text-link";
import { useJob } from "@/features/jobs/api/get-job";
import { describeSweep, jobTitle } from "@/features/jobs/cells";
import { FailedCells } from "@/features/jobs/components/failed-cells";
import { JobResults } from "@/features/jobs/components/job-results";
import { JobState } from "@/features/jobs/components/job-state";
import { JobSummary } from "@/features/jobs/components/job-summary";
import { LeftOutList } from "@/features/jobs/components/left-out-list";
import { ObstacleAlert } from "@/features/jobs/components/obstacle-alert";

export function JobRoute() {
  const catalog = useOutletContext<Catalog>();
  const { id = "" } = useParams();
  const query = useJob(id);
  const sweep = query.data?.sweep;
  const recoveryAction = <TextLink to="/jobs">Show all jobs</TextLink>;
  return (
    <Page
      title={sweep ? jobTitle(catalog, sweep) : "Job"}
      lead={sweep && describeSweep(catalog, sweep)}
    >
      <QueryResult query={query} what="this job" recoveryAction={recoveryAction}>
        {(job) => (
          <>
            <JobState key={job.id} job={job} />
            <ObstacleAlert text={job.obstacle} />
            <JobResults catalog={catalog} job={job} />
            <FailedCells catalog={catalog} cells={job.failures} total={job.progress.failed} />
            <LeftOutList reasons={job.left_out} />
            <JobSummary catalog={catalog} job={job} />
            <ApiCall paths={[`/jobs/${job.id}`, `/measurements?job=${job.id}`]} />
          </>
        )}
      </QueryResult>
    </Page>
  );
}

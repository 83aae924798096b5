import { Button } from "@mantine/core";
import { Link, useOutletContext, useParams } from "react-router";
import type { Catalog } from "@/api/types";
import { Loaded } from "@/components/loaded";
import { Page } from "@/components/page";
import { useJob } from "@/features/jobs/api/get-job";
import { FailedCells } from "@/features/jobs/components/failed-cells";
import { JobSummary } from "@/features/jobs/components/job-summary";

export function JobRoute() {
  const catalog = useOutletContext<Catalog>();
  const { id = "" } = useParams();
  const wayOut = (
    <Button component={Link} to="/jobs/new" variant="default">
      New job
    </Button>
  );
  return (
    <Page title={`Job ${id}`}>
      <Loaded query={useJob(id)} what="this job" wayOut={wayOut}>
        {(job) => (
          <>
            <JobSummary catalog={catalog} job={job} />
            <FailedCells catalog={catalog} cells={job.failures} total={job.progress.failed} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

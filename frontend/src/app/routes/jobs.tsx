import { useOutletContext } from "react-router";
import type { Catalog } from "@/api/types";
import { Page } from "@/components/page";
import { JobList } from "@/features/jobs/components/job-list";

export function JobsRoute() {
  return (
    <Page title="Jobs" lead="The newest come first.">
      <JobList catalog={useOutletContext<Catalog>()} />
    </Page>
  );
}

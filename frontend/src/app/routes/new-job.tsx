import { useOutletContext } from "react-router";
import type { Catalog } from "@/api/types";
import { Page } from "@/components/page";
import { JobForm } from "@/features/jobs/components/job-form";

export function NewJobRoute() {
  return (
    <Page title="New job" lead="Every combination of your choices is one cell to measure.">
      <JobForm catalog={useOutletContext<Catalog>()} />
    </Page>
  );
}

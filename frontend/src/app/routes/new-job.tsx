import { useOutletContext } from "react-router";
import { useTestbeds } from "@/api/list-testbeds";
import type { Catalog } from "@/api/types";
import { Page } from "@/components/page";
import { JobForm } from "@/features/jobs/components/job-form";
import { testbedOption } from "@/lib/testbeds";

export function NewJobRoute() {
  const testbeds = (useTestbeds().data ?? []).filter(({ live }) => live).map(testbedOption);
  return (
    <Page title="New job" lead="Every combination of your choices is one cell to measure.">
      <JobForm catalog={useOutletContext<Catalog>()} testbeds={testbeds} />
    </Page>
  );
}

import { useOutletContext } from "react-router";
import type { Catalog } from "@/api/types";
import { Page } from "@/components/page";
import { JobForm } from "@/features/jobs/components/job-form";
import { useTestbeds } from "@/features/testbeds/api/list-testbeds";

export function NewJobRoute() {
  const testbeds = (useTestbeds().data ?? [])
    .filter(({ source }) => source === "measured")
    .map(({ id, cpu_model }) => ({ value: id, label: `${cpu_model} (${id.slice(0, 6)})` }));
  return (
    <Page title="New job" lead="Every combination of your choices is one cell to measure.">
      <JobForm catalog={useOutletContext<Catalog>()} testbeds={testbeds} />
    </Page>
  );
}

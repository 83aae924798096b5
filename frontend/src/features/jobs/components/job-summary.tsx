import type { Catalog, Job } from "@/api/types";
import { FactTable } from "@/components/fact-table";
import { Section } from "@/components/section";
import { TextLink } from "@/components/text-link";
import { sharingOf } from "@/features/jobs/cells";
import { nameOf } from "@/lib/catalog";
import { formatDateTime, formatFields } from "@/lib/format-text";
import { SchemeList } from "./scheme-list";

export function JobSummary({ catalog, job }: { catalog: Catalog; job: Job }) {
  const { sweep, testbed } = job;
  const facts = {
    Schemes: <SchemeList catalog={catalog} ids={sweep.schemes ?? []} />,
    Parameters: formatFields(sweep.parameters ?? {}),
    Variants: sweep.variants?.join(", "),
    Curves: sweep.curves?.map((id) => nameOf(catalog.curves, id)).join(", "),
    Workloads: (
      <div tabIndex={0} style={{ maxHeight: 180, overflowY: "auto" }}>
        {sweep.workloads?.map((fields, i) => (
          <div key={i}>{formatFields(fields)}</div>
        ))}
      </div>
    ),
    Arithmetic: sweep.arithmetic?.join(", "),
    Sharing: sharingOf(catalog, sweep),
    Effort: sweep.effort,
    Testbed: testbed && <TextLink to="/testbeds">{testbed}</TextLink>,
    Submitted: `${formatDateTime(job.created_at)}, by ${job.submitter}`,
    Started: job.started_at && formatDateTime(job.started_at),
    Ended: job.finished_at && formatDateTime(job.finished_at),
  };
  return (
    <Section title="Sweep">
      <FactTable label="Sweep" facts={facts} />
    </Section>
  );
}

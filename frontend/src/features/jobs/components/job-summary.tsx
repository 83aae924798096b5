import { Badge, Button, Group, Paper, Table, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Catalog, Job } from "@/api/types";
import { SchemeName } from "@/components/scheme-name";
import { useFirstMeasurement } from "@/features/jobs/api/get-first-measurement";
import { describeProgress } from "@/features/jobs/status";
import { nameOf } from "@/lib/catalog";
import { formatFields } from "@/lib/format";
import { JobProgress } from "./job-progress";

const COLOURS = {
  queued: "gray",
  running: "indigo",
  succeeded: "teal",
  failed: "red",
  cancelled: "gray",
};

export function JobSummary({ catalog, job }: { catalog: Catalog; job: Job }) {
  const { sweep, status, progress } = job;
  const facts = {
    Schemes: (
      <Group gap="2px 16px">
        {sweep.schemes.map((id) => (
          <SchemeName key={id} catalog={catalog} id={id} />
        ))}
      </Group>
    ),
    Variants: sweep.variants?.join(", "),
    Curves: sweep.curves?.map((id) => nameOf(catalog.curves, id)).join(", "),
    Workloads: sweep.workloads?.map((fields, i) => (
      <Text key={i} inherit lineClamp={3}>
        {formatFields(fields)}
      </Text>
    )),
    Arithmetic: sweep.arithmetic?.join(", "),
    Sharing: sweep.sharing?.join(", "),
    Effort: sweep.effort,
    Testbed: job.testbed ?? "none yet",
    Submitted: `${new Date(job.created_at).toLocaleString()} by ${job.submitter}`,
  };
  return (
    <>
      <Paper withBorder p="md">
        <Group role="status" aria-label="Job status" gap="xs">
          <Badge size="lg" color={COLOURS[status]}>
            {status}
          </Badge>
          <Text>{describeProgress(job)}</Text>
        </Group>
        <JobProgress job={job} />
        {status === "queued" && (
          <Text size="sm" c="dimmed">
            Waiting for a worker. The job goes on if you leave this page.
          </Text>
        )}
        {status === "running" && progress.fraction === 0 && (
          <Text size="sm" c="dimmed">
            Starting. A curve is built on its first use, which can take a few minutes.
          </Text>
        )}
        <LeaderboardLink job={job} />
      </Paper>
      <Table variant="vertical" layout="fixed" withTableBorder aria-label="Sweep">
        <Table.Tbody>
          {Object.entries(facts).map(([name, value]) => (
            <Table.Tr key={name}>
              <Table.Th scope="row" w={110}>
                {name}
              </Table.Th>
              <Table.Td>{value}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}

/** To the comparison that holds the job's first result, which the defaults may not show. */
function LeaderboardLink({ job }: { job: Job }) {
  const first = useFirstMeasurement(job).data;
  if (!first) return null;
  const { family, security, arithmetic, sharing, testbed, workload_id: workload } = first;
  const search = new URLSearchParams({ family, security, workload, arithmetic, sharing, testbed });
  if (job.sweep.curves?.length === 1) search.set("curve", first.curve);
  return (
    <Button component={Link} to={`/?${search}`} mt="xs">
      See it on the leaderboard
    </Button>
  );
}

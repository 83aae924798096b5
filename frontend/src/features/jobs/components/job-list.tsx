import { Chip, Grid, Group, Paper, Text } from "@mantine/core";
import { useSearchParams } from "react-router";
import { useWorkers } from "@/api/list-workers";
import type { Catalog, Job } from "@/api/types";
import { ApiCall } from "@/components/api-call";
import { QueryResult } from "@/components/query-result";
import { TextLink } from "@/components/text-link";
import { useJobs } from "@/features/jobs/api/list-jobs";
import { sharingOf } from "@/features/jobs/cells";
import { describeProgress, describeWait, isActive, STATUS_COLOURS } from "@/features/jobs/status";
import { nameOf } from "@/lib/catalog";
import { formatCount } from "@/lib/format-number";
import { formatDateTime, formatFields } from "@/lib/format-text";
import { splitNames } from "@/lib/split-list";
import { withParameters, withQuery } from "@/lib/url-parameters";
import { JobProgress } from "./job-progress";
import { ObstacleAlert } from "./obstacle-alert";
import { SchemeList } from "./scheme-list";
import { StatusBadge } from "./status-badge";

export function JobList({ catalog }: { catalog: Catalog }) {
  const [parameters, setParameters] = useSearchParams();
  const search = parameters.toString();
  const jobs = useJobs(search);
  const noWorkerAlive = useWorkers().data?.every((worker) => !worker.alive);
  const statuses = splitNames(parameters.getAll("status").join());
  const pageUrl = (cursor: string) => `?${withParameters(parameters, { cursor })}`;
  return (
    <>
      <ObstacleAlert
        text={
          jobs.data?.items.find((job) => job.obstacle)?.obstacle ??
          (noWorkerAlive ? "No worker is alive, so a new job would wait." : null)
        }
      />
      <Chip.Group
        multiple
        value={statuses}
        onChange={(chosen) => setParameters(chosen.length ? { status: chosen.join() } : {})}
      >
        <Group gap={6} role="group" aria-label="Only these statuses">
          {Object.keys(STATUS_COLOURS).map((status) => (
            <Chip key={status} value={status} variant="outline">
              {status}
            </Chip>
          ))}
        </Group>
      </Chip.Group>
      <QueryResult
        query={jobs}
        what="the jobs"
        recoveryAction={<TextLink to="/jobs">Show all jobs</TextLink>}
      >
        {({ items, next }) => (
          <>
            {items.length === 0 && (
              <Paper withBorder p="xl" ta="center">
                {search ? "No job fits this filter." : "There are no jobs yet."}{" "}
                <TextLink to="/jobs/new">Submit one</TextLink>
              </Paper>
            )}
            {items.map((job) => (
              <JobCard key={job.id} catalog={catalog} job={job} />
            ))}
            <Group>
              {parameters.has("cursor") && <TextLink to={pageUrl("")}>Newest jobs</TextLink>}
              {next && <TextLink to={pageUrl(next)}>Older jobs</TextLink>}
            </Group>
          </>
        )}
      </QueryResult>
      <ApiCall paths={[withQuery("/jobs", search)]} />
    </>
  );
}

function JobCard({ catalog, job }: { catalog: Catalog; job: Job }) {
  const { schemes = [], curves = [], arithmetic, workloads = [] } = job.sweep;
  return (
    <Paper component="article" aria-label={`Job ${job.id}`} withBorder p="sm" fz="sm">
      <Grid gap="xs">
        <Grid.Col span={{ base: 12, sm: 3.5 }}>
          <Group gap="xs">
            <TextLink to={`/jobs/${job.id}`}>{job.id}</TextLink>
            <StatusBadge job={job} />
          </Group>
          <Text inherit c="dimmed">
            {formatDateTime(job.created_at)}, by {job.submitter}
          </Text>
        </Grid.Col>
        <Grid.Col span={{ base: 12, sm: 5.5 }} miw={0}>
          <SchemeList catalog={catalog} ids={schemes} />
          <Text inherit c="dimmed" lineClamp={2}>
            {[
              curves.map((id) => nameOf(catalog.curves, id)).join(", "),
              arithmetic?.join(", "),
              sharingOf(catalog, job.sweep),
              workloads.length === 1
                ? formatFields(workloads[0]!)
                : formatCount(workloads.length, "workload"),
            ]
              .filter(Boolean)
              .join(" · ")}
          </Text>
        </Grid.Col>
        <Grid.Col span={{ base: 12, sm: 3 }}>
          {describeProgress(job)}
          {isActive(job) && <JobProgress job={job} />}
          <Text inherit c="dimmed">
            {describeWait(job)}
          </Text>
        </Grid.Col>
      </Grid>
    </Paper>
  );
}

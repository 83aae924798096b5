import { Chip, Grid, Group, Paper, Text } from "@mantine/core";
import { useSearchParams } from "react-router";
import { useWorkers } from "@/api/list-workers";
import type { Catalog, Job } from "@/api/types";
import { ApiCall } from "@/components/api-call";
import { QueryResult } from "@/components/query-result";
import { TextLink } from "@/components/text-link";
import { useJobs } from "@/features/jobs/api/list-jobs";
import { describeSweep, jobTitle } from "@/features/jobs/cells";
import { describeProgress, describeWait, isActive, STATUS_COLOURS } from "@/features/jobs/status";
import { formatDateTime } from "@/lib/format-text";
import { splitNames } from "@/lib/split-list";
import { withParameters, withQuery } from "@/lib/url-parameters";
import { JobProgress } from "./job-progress";
import { ObstacleAlert } from "./obstacle-alert";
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
  return (
    <Paper component="article" aria-label={`Job ${job.id}`} withBorder p="sm" fz="sm">
      <Grid gap="xs">
        <Grid.Col span={{ base: 12, sm: 8 }}>
          <TextLink to={`/jobs/${job.id}`}>
            <b>{jobTitle(catalog, job.sweep)}</b>
          </TextLink>
          <Text inherit>{describeSweep(catalog, job.sweep)}</Text>
          <Text inherit c="dimmed">
            {formatDateTime(job.created_at)}, by {job.submitter}
          </Text>
        </Grid.Col>
        <Grid.Col span={{ base: 12, sm: 4 }}>
          <Group gap="xs" mb={2}>
            <StatusBadge job={job} />
          </Group>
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

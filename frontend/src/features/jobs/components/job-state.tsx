import { Box, Button, Group, Paper, Text } from "@mantine/core";
import { useNavigate } from "react-router";
import type { Job } from "@/api/types";
import { WithdrawalControl } from "@/components/withdrawal-control";
import { WriteErrorDialog } from "@/components/write-error-dialog";
import { useCancelJob } from "@/features/jobs/api/cancel-job";
import { NOT_SUBMITTED, useSubmitJob } from "@/features/jobs/api/submit-job";
import { describeProgress, describeWait, isActive } from "@/features/jobs/status";
import { formatId } from "@/lib/format-text";
import { JobProgress } from "./job-progress";
import { StatusBadge } from "./status-badge";

export function JobState({ job }: { job: Job }) {
  const navigate = useNavigate();
  const cancellation = useCancelJob();
  const submission = useSubmitJob((next) => void navigate(`/jobs/${next.id}`));
  const resubmitButton = (label: string, skipMeasured: boolean) => (
    <Button
      variant="default"
      disabled={submission.isPending}
      onClick={() => submission.mutate({ sweep: job.sweep, skipMeasured })}
    >
      {label}
    </Button>
  );
  const { succeeded, skipped } = job.progress;
  const statusLines = [
    formatId(describeWait(job)),
    job.activity,
    "The job goes on if you leave this page.",
  ];
  return (
    <Paper withBorder p="md">
      <Group justify="space-between">
        <Group role="status" aria-label="Job status" gap="xs">
          <StatusBadge job={job} size="lg" />
          <Text>{describeProgress(job)}</Text>
        </Group>
        <Group gap="xs">
          {isActive(job) ? (
            <Button
              variant="default"
              loading={cancellation.isPending}
              onClick={() => cancellation.mutate(job.id)}
            >
              Cancel the job
            </Button>
          ) : (
            <>
              {job.status !== "succeeded" &&
                succeeded + skipped > 0 &&
                resubmitButton("Measure the rest", true)}
              {resubmitButton("Run again", false)}
            </>
          )}
        </Group>
      </Group>
      {isActive(job) ? (
        <>
          <JobProgress job={job} />
          <Text size="sm" c="dimmed">
            {statusLines.filter(Boolean).join(". ")}
          </Text>
        </>
      ) : (
        <Box mt="xs">
          <WithdrawalControl key={job.id} kind="job" target={job.id} withdrawal={job.withdrawal} />
        </Box>
      )}
      <WriteErrorDialog write={cancellation} title="The job was not cancelled" />
      <WriteErrorDialog write={submission} title={NOT_SUBMITTED} />
    </Paper>
  );
}

import { Anchor, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useRef } from "react";
import type { Job } from "@/api/types";
import { WithdrawalControl } from "@/components/withdrawal-control";
import { WriteErrorDialog } from "@/components/write-error-dialog";
import { useCancelJob } from "@/features/jobs/api/cancel-job";
import { describeProgress, describeWait, isActive } from "@/features/jobs/status";
import { onSingleClick } from "@/lib/clicks";
import { formatId } from "@/lib/format-text";
import { FAILED_CELLS_ID } from "./failed-cells";
import { JobProgress } from "./job-progress";
import { LEFT_OUT_ID } from "./left-out-list";
import { ReportButton } from "./report-button";
import { RerunButtons } from "./rerun-buttons";
import { StatusBadge } from "./status-badge";

/** Shows a job's status and its buttons. No other ever appears where "Cancel the job" was. */
export function JobState({ job }: { job: Job }) {
  const cancellation = useCancelJob();
  const status = useRef<HTMLDivElement>(null);
  function cancel() {
    // The button is about to go, and the keyboard would lose its place.
    status.current?.focus();
    cancellation.mutate(job.id);
  }
  const statusLines = [
    formatId(describeWait(job)),
    job.activity,
    "The job goes on if you leave this page.",
  ];
  return (
    <Paper withBorder px="md" py="sm">
      <Group justify="space-between" align="start" wrap="nowrap" mih={36}>
        <Group ref={status} tabIndex={-1} role="status" aria-label="Job status" gap="xs">
          <StatusBadge job={job} size="lg" />
          <Text fz={{ base: 17, sm: 22 }} fw={600}>
            {describeProgress(job)}
          </Text>
          {job.progress.failed + job.progress.declined > 0 && (
            <Anchor
              href={`#${job.progress.failed ? FAILED_CELLS_ID : LEFT_OUT_ID}`}
              size="sm"
              underline="always"
            >
              See why
            </Anchor>
          )}
        </Group>
        {isActive(job) && (
          <Button
            variant="default"
            flex="none"
            loading={cancellation.isPending}
            onClick={(event) => onSingleClick(cancel)(event)}
          >
            Cancel the job
          </Button>
        )}
      </Group>
      {isActive(job) ? (
        <>
          <JobProgress job={job} />
          <Text size="sm" c="dimmed">
            {statusLines.filter(Boolean).join(". ")}
          </Text>
        </>
      ) : (
        <Stack gap="xs" mt="xs">
          <RerunButtons job={job} />
          {job.progress.succeeded > 0 && !job.withdrawal && <ReportButton job={job} />}
          <WithdrawalControl kind="job" target={job.id} withdrawal={job.withdrawal} />
        </Stack>
      )}
      <WriteErrorDialog write={cancellation} title="The job was not cancelled" />
    </Paper>
  );
}

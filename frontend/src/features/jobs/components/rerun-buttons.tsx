import { Group, Text } from "@mantine/core";
import { useNavigate } from "react-router";
import { useTestbeds } from "@/api/list-testbeds";
import type { Job } from "@/api/types";
import { TimedButton } from "@/components/timed-button";
import { WriteErrorDialog } from "@/components/write-error-dialog";
import { NOT_SUBMITTED, useSubmitJob } from "@/features/jobs/api/submit-job";
import { describeRetirement, isRetired } from "@/lib/testbeds";

/** Submits an ended job's sweep again, with its effort and, unless that is retired, its testbed. */
export function RerunButtons({ job }: { job: Job }) {
  const navigate = useNavigate();
  const submission = useSubmitJob((next) => void navigate(`/jobs/${next.id}`));
  const testbeds = useTestbeds();
  const own = testbeds.data?.find(({ id }) => id === job.testbed);
  const retired = own && isRetired(own);
  function rerunButton(label: string, skipMeasured: boolean) {
    const request = { sweep: job.sweep, skipMeasured, testbed: retired ? null : job.testbed };
    return (
      <TimedButton
        variant="default"
        size="compact-sm"
        requests={[request]}
        disabled={testbeds.isPending || submission.isPending}
        onClick={() => submission.mutate(request)}
      >
        {label}
      </TimedButton>
    );
  }
  const { succeeded, skipped, declined } = job.progress;
  const partlyDone = (job.status !== "succeeded" || declined > 0) && succeeded + skipped > 0;
  return (
    <Group gap="xs">
      {partlyDone && rerunButton("Measure the rest", true)}
      {rerunButton("Run again", false)}
      <Text size="xs" c="dimmed">
        With {job.sweep.effort} effort
        {retired
          ? `, but on another testbed: ${describeRetirement(own)}`
          : own && `, on ${own.cpu_model}`}
        .
      </Text>
      <WriteErrorDialog write={submission} title={NOT_SUBMITTED} />
    </Group>
  );
}

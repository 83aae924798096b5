import { Alert, Badge, Group, Paper, Text } from "@mantine/core";
import { useWorkers } from "@/api/list-workers";
import { Log } from "@/components/log";
import { Message } from "@/components/message";
import { QueryResult } from "@/components/query-result";
import { Section } from "@/components/section";
import { TextLink } from "@/components/text-link";
import { formatDateTime } from "@/lib/format-text";

export function WorkerList() {
  return (
    <Section title="Workers" lead="One that falls silent stays on this list for a day.">
      <QueryResult query={useWorkers()} what="the workers">
        {(workers) => (
          <>
            {!workers.some((worker) => worker.alive) && (
              <Alert color="yellow" py="xs">
                <Message text="No worker is alive, so jobs wait. `pairbench up` starts one." />
              </Alert>
            )}
            {workers.map(({ id, alive, activity, job, testbed, problem, started_at, seen_at }) => (
              <Paper
                key={id}
                component="article"
                aria-label={`Worker ${id}`}
                withBorder
                p="sm"
                fz="sm"
              >
                <Group gap="xs">
                  <b>{id}</b>
                  <Badge color={!alive ? "gray" : problem ? "red" : "teal"}>
                    {alive ? "alive" : "silent"}
                  </Badge>
                  {alive ? activity : `Last heard on ${formatDateTime(seen_at)}`}
                  {alive && job && <TextLink to={`/jobs/${job}`}>Job {job}</TextLink>}
                </Group>
                <Text inherit c="dimmed">
                  Started on {formatDateTime(started_at)}
                  {testbed && `, on ${testbed.cpu_model} (${testbed.id.slice(0, 6)})`}
                </Text>
                {problem && (
                  <Text inherit c="var(--mantine-color-error)">
                    <Message text={problem.split("\n")[0]!} />
                  </Text>
                )}
                {problem?.includes("\n") && <Log text={problem} />}
              </Paper>
            ))}
          </>
        )}
      </QueryResult>
    </Section>
  );
}

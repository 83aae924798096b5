import { Group, Paper, Text } from "@mantine/core";
import { verdict } from "@/features/leaderboard/verdict";
import { formatCount } from "@/lib/format";
import type { BoardProps, Measure } from "./types";

export function VerdictCard({ board, measure }: BoardProps & { measure: Measure }) {
  const { rows, missing, completing_sweep: sweep } = board;
  const incomplete = rows.filter((row) => row.incomplete).length;
  const gaps = [
    missing.length > 0 && `${formatCount(missing.length, "scheme")} missing`,
    incomplete > 0 && `${formatCount(incomplete, "scheme")} incomplete`,
  ].filter(Boolean);
  return (
    <Paper withBorder p="md">
      <div role="status" aria-label="Verdict">
        <Text size="sm" c="dimmed">
          {board.question.goal.name}
          {rows.length > 0 && `, as ${board.conditions.source}`}
        </Text>
        <Text fz={{ base: 19, sm: 24 }} fw={600} lh={1.3}>
          {rows.length + missing.length > 0
            ? verdict(rows, sweep !== null)
            : "No scheme has these properties."}
        </Text>
      </div>
      {rows.some((row) => row.noisy) && (
        <Text size="sm" mt="xs">
          Some figures are noisy. Read their intervals before you quote them.
        </Text>
      )}
      {sweep && (
        <Group mt="xs" gap="xs">
          <Text size="sm">
            {gaps.join(", ")}.{rows.length > 0 && " The order may still change."}
          </Text>
          {measure(sweep, "Measure all")}
        </Group>
      )}
    </Paper>
  );
}

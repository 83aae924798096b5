import { Group, Paper, Stack, Text } from "@mantine/core";
import { MeasureButton } from "@/components/measure-button";
import type { JudgedClaim } from "@/features/reproduction/types";
import { formatList } from "@/lib/format-text";
import { Evidence } from "./evidence";
import { VerdictBadge } from "./verdict-badge";

// Evidence of up to this many rows starts out in view.
const FEW_CHECKS = 3;

export function ClaimCard({ claim, arithmetic }: { claim: JudgedClaim; arithmetic: string }) {
  const verdicts = { [arithmetic]: claim.verdict, tuned: claim.tuned_verdict };
  return (
    <Paper component="article" aria-label={claim.id} withBorder p="sm">
      <Stack gap={6}>
        <Group justify="space-between" align="start" gap="xs">
          <Text component="h3" fw={600} flex="1 1 24rem">
            {claim.statement}
          </Text>
          <Group gap="sm">
            {Object.entries(verdicts).map(([under, verdict]) => (
              <Group key={under} role="group" aria-label={`Verdict under ${under}`} gap={4}>
                <Text size="sm" c="dimmed">
                  {under}
                </Text>
                <VerdictBadge verdict={verdict} />
              </Group>
            ))}
            <MeasureButton sweep={claim.completing_sweeps} label="Measure" />
            <MeasureButton sweep={claim.settling_sweeps} label="Add rounds" />
          </Group>
        </Group>
        <Text size="sm" c="dimmed">
          {claim.source}. {claim.scope}
        </Text>
        {claim.departures.map(({ arithmetic, checks, text }) => (
          <Text key={text} size="sm" role="note" maw={900}>
            <b>Under {formatList(arithmetic)}:</b> {text}
            {checks.length < claim.checks.length && (
              <Text span inherit c="dimmed">
                {` (${checks.join("; ")}.)`}
              </Text>
            )}
          </Text>
        ))}
        <details open={claim.verdict !== "not measured" && claim.checks.length <= FEW_CHECKS}>
          <Text component="summary" size="sm">
            Evidence
          </Text>
          <Evidence claim={claim} arithmetic={arithmetic} />
        </details>
      </Stack>
    </Paper>
  );
}

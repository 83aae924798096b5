import { Group, Paper, Stack, Text } from "@mantine/core";
import { Marks } from "@/components/marks";
import { MeasureButton } from "@/components/measure-button";
import { Opener } from "@/components/opener";
import type { JudgedClaim } from "@/features/reproduction/types";
import { formatList } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { Evidence } from "./evidence";
import { VerdictBadge } from "./verdict-badge";

export function ClaimCard({ claim, arithmetic }: { claim: JudgedClaim; arithmetic: string }) {
  const verdicts = {
    [arithmetic]: { verdict: claim.verdict, findings: claim.checks.map(({ ours }) => ours) },
    tuned: { verdict: claim.tuned_verdict, findings: claim.checks.map(({ tuned }) => tuned) },
  };
  return (
    <Paper component="article" aria-label={claim.id} withBorder p="sm">
      <Stack gap={6}>
        <Group justify="space-between" align="start" gap="xs">
          <Text component="h3" fw={600} flex="1 1 24rem">
            {claim.statement}
          </Text>
          <Group gap="sm">
            {Object.entries(verdicts).map(([under, { verdict, findings }]) => (
              <Group key={under} role="group" aria-label={`Verdict under ${under}`} gap={4}>
                <Text size="sm" c="dimmed">
                  {under} arithmetic
                </Text>
                <VerdictBadge verdict={verdict} />
                <Marks marks={marksOf(...findings)} />
              </Group>
            ))}
            <MeasureButton sweep={claim.completing_sweeps} label="Measure" />
            <MeasureButton sweep={claim.settling_sweeps} label="Add rounds" />
          </Group>
        </Group>
        {claim.scope && (
          <Text size="sm" c="dimmed">
            {claim.scope}
          </Text>
        )}
        {claim.departures.map(({ arithmetic, checks, text }) => (
          <Text key={text} size="sm" role="note" maw={900}>
            <b>Under {formatList(arithmetic)} arithmetic:</b> {text}
            {checks.length < claim.checks.length && (
              <Text span inherit c="dimmed">
                {` (${checks.join("; ")}.)`}
              </Text>
            )}
          </Text>
        ))}
        <Opener id={claim.id} label="Evidence">
          <Text size="sm" c="dimmed">
            {claim.source}.
          </Text>
          <Evidence claim={claim} arithmetic={arithmetic} />
        </Opener>
      </Stack>
    </Paper>
  );
}

import { Table, Text } from "@mantine/core";
import { Heads } from "@/components/cells";
import { WideTable } from "@/components/wide-table";
import { formatOurs } from "@/features/reproduction/figures";
import type { Finding, JudgedClaim } from "@/features/reproduction/types";
import { formatNumber } from "@/lib/format-number";
import { VerdictBadge } from "./verdict-badge";

function FindingCell({ finding }: { finding: Finding }) {
  const { ratio, interval, above, below, verdict, noisy } = finding;
  const exact = above?.unit === "bytes";
  return (
    <Table.Td>
      {ratio != null && interval && (
        <>
          <b>{formatNumber(ratio)}</b> ({exact ? "exact" : interval.map(formatNumber).join("–")}
          ){" "}
        </>
      )}
      <VerdictBadge verdict={verdict} />
      {above && below && (
        <Text size="xs" c="dimmed">
          {formatOurs(above)} over {formatOurs(below)}
          {noisy && ", noisy"}
        </Text>
      )}
    </Table.Td>
  );
}

export function Evidence({ claim, arithmetic }: { claim: JudgedClaim; arithmetic: string }) {
  const twice = arithmetic !== "tuned";
  return (
    <WideTable
      label={`Evidence for ${claim.id}`}
      head={
        <>
          <Heads titles={["Ratio"]} />
          <Heads titles={["As published"]} right />
          <Heads titles={["Expected", `Ours, ${arithmetic}`, ...(twice ? ["Ours, tuned"] : [])]} />
        </>
      }
    >
      {claim.checks.map((check) => (
        <Table.Tr key={check.label}>
          <Table.Td>{check.label}</Table.Td>
          <Table.Td ta="right">{check.published ? formatNumber(check.published) : "–"}</Table.Td>
          <Table.Td>{check.expected}</Table.Td>
          <FindingCell finding={check.ours} />
          {twice && <FindingCell finding={check.tuned} />}
        </Table.Tr>
      ))}
    </WideTable>
  );
}

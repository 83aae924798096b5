import { Table, Text } from "@mantine/core";
import { Marks } from "@/components/marks";
import { ColumnHeaders } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { formatOurFigure } from "@/features/reproduction/format-figure";
import type { Finding, JudgedClaim } from "@/features/reproduction/types";
import { formatNumber } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";
import { VerdictBadge } from "./verdict-badge";

function FindingCell({ finding }: { finding: Finding }) {
  const { ratio, interval, above, below, verdict } = finding;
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
      <Marks marks={marksOf(finding)} />
      {above && below && (
        <Text size="xs" c="dimmed">
          {formatOurFigure(above)} over {formatOurFigure(below)}
        </Text>
      )}
    </Table.Td>
  );
}

export function Evidence({ claim, arithmetic }: { claim: JudgedClaim; arithmetic: string }) {
  const showTuned = arithmetic !== "tuned";
  return (
    <WideTable
      label={`Evidence for ${claim.id}`}
      head={
        <>
          <ColumnHeaders titles={["Ratio"]} />
          <ColumnHeaders titles={["As published"]} right />
          <ColumnHeaders
            titles={["Expected", `Ours, ${arithmetic}`, ...(showTuned ? ["Ours, tuned"] : [])]}
          />
        </>
      }
    >
      {claim.checks.map((check) => (
        <Table.Tr key={check.label}>
          <Table.Td>{check.label}</Table.Td>
          <Table.Td ta="right">{check.published ? formatNumber(check.published) : "–"}</Table.Td>
          <Table.Td>{check.expected}</Table.Td>
          <FindingCell finding={check.ours} />
          {showTuned && <FindingCell finding={check.tuned} />}
        </Table.Tr>
      ))}
    </WideTable>
  );
}

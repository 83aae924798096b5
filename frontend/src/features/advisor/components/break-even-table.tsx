import { Group, Table, Text } from "@mantine/core";
import { EarlierNotice } from "@/components/earlier-notice";
import { ExportButtons } from "@/components/export-buttons";
import { Fold } from "@/components/fold";
import { Marks, TableNotes } from "@/components/marks";
import { gapsOf, MeasureButton, MeasureTarget, toSweepList } from "@/components/measure-button";
import { QueryResult } from "@/components/query-result";
import { Section } from "@/components/section";
import { ColumnHeaders, CurveName, RowSchemeName } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { useBreakEvens } from "@/features/advisor/api/get-break-evens";
import type { BreakEven } from "@/features/advisor/types";
import { goalLabel } from "@/lib/cost";
import { formatInteger } from "@/lib/format-number";
import { formatList } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";

export function BreakEvenTable({ query }: { query: string }) {
  return (
    <Section
      title="When does it beat ElGamal?"
      lead="The number of users from which a scheme costs less than encrypting to each recipient in the same curve's G1. Your limits play no part here."
    >
      <QueryResult query={useBreakEvens(query)} what="the break-even sizes">
        {({ goals, lines, caption, conditions, ...answer }) => (
          <MeasureTarget conditions={conditions} stale={answer.stale}>
            <EarlierNotice of={answer} source={conditions.source} />
            {lines.length > 0 && (
              <WideTable
                label="Break-even sizes"
                head={<ColumnHeaders titles={["Scheme", ...goals.map(goalLabel)]} />}
              >
                {lines.map(({ by_goal, ...line }) => (
                  <Table.Tr key={line.scheme + line.curve} style={{ verticalAlign: "top" }}>
                    <Table.Th scope="row" fw={400}>
                      <RowSchemeName of={line} />
                      <Text size="xs" c="dimmed">
                        <CurveName id={line.curve} />
                      </Text>
                    </Table.Th>
                    {goals.map(({ id }) => (
                      <Table.Td key={id}>
                        {by_goal[id] ? <BreakEvenSize of={by_goal[id]} /> : "–"}
                      </Table.Td>
                    ))}
                  </Table.Tr>
                ))}
              </WideTable>
            )}
            {toSweepList(gapsOf(answer)).length > 0 && (
              <Group gap="xs" fz="sm">
                {lines.length
                  ? "Not every scheme and placement is measured at these sizes."
                  : "No scheme is measured beside ElGamal yet."}
                <MeasureButton sweep={gapsOf(answer)} label="Measure the sizes" />
              </Group>
            )}
            <TableNotes
              notes={[]}
              figures={lines}
              marks={marksOf(...lines.flatMap(({ by_goal }) => Object.values(by_goal)))}
            />
            <Fold label="The conditions of these sizes">
              <Text size="sm">{caption}</Text>
            </Fold>
            <ExportButtons
              path="/break-even"
              parameters={new URLSearchParams(query)}
              name="break-even"
            />
          </MeasureTarget>
        )}
      </QueryResult>
    </Section>
  );
}

function BreakEvenSize({ of }: { of: BreakEven }) {
  return (
    <>
      <Text span inherit c={of.ahead_from ? undefined : "dimmed"}>
        {of.finding}
      </Text>
      <Text component="div" size="xs" c="dimmed">
        {of.estimate && <div>at about {formatInteger(of.estimate)}</div>}
        {of.tied_at.length > 0 && <div>tied at {formatList(of.tied_at.map(formatInteger))}</div>}
        <Marks marks={marksOf(of)} />
      </Text>
    </>
  );
}

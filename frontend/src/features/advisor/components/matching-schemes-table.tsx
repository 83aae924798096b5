import { Table, Text } from "@mantine/core";
import { Marks } from "@/components/marks";
import { MeasureButton } from "@/components/measure-button";
import { CostValue, CurveName, formatCostInterval, RowSchemeName } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import type { Advice } from "@/features/advisor/types";
import { unitOf } from "@/lib/cost";
import { formatInteger, formatMs } from "@/lib/format-number";
import { formatPlacement } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";

export function MatchingSchemesTable({
  advice: { rows, application, question },
}: {
  advice: Advice;
}) {
  const { limits } = application;
  const head = (title: string, below: string) => (
    <Table.Th key={title} ta="right">
      {title}
      <Text size="xs" c="dimmed">
        {below}
      </Text>
    </Table.Th>
  );
  return (
    <WideTable
      label="Schemes that fit"
      horizontalSpacing={6}
      head={
        <>
          <Table.Th>Rank and scheme</Table.Th>
          {head("Your goal", unitOf(question.goal))}
          {limits.map(({ name, is_size, most }) =>
            head(
              name,
              `${most ? `≤ ${(is_size ? formatInteger : formatMs)(most)} ` : ""}${is_size ? "bytes" : "ms"}`,
            ),
          )}
        </>
      }
    >
      {rows.map((row) => (
        <Table.Tr key={row.scheme} style={{ verticalAlign: "top" }}>
          <Table.Th scope="row" fw={400} style={{ whiteSpace: "normal" }}>
            <span className="scheme-name">
              {row.rank}
              {rows.some((other) => other !== row && other.rank === row.rank) && "="}{" "}
              <RowSchemeName of={row} />
            </span>
            <Text size="xs" c="dimmed" style={{ whiteSpace: "normal" }}>
              <CurveName id={row.curve} /> · {formatPlacement(row)}
            </Text>
            <Marks marks={marksOf(row, ...Object.values(row.figures))} />{" "}
            <MeasureButton sweep={row.completing_sweep} label="Complete" />
          </Table.Th>
          <Table.Td ta="right">
            <CostValue cost={row} column={rows} bold />
            <Text size="xs" c="dimmed">
              {formatCostInterval(row)}
            </Text>
          </Table.Td>
          {limits.map(({ parameter }) => (
            <Table.Td key={parameter} ta="right">
              {row.figures[parameter] && (
                <CostValue
                  cost={row.figures[parameter]}
                  column={rows.flatMap(({ figures }) => figures[parameter] ?? [])}
                />
              )}
            </Table.Td>
          ))}
        </Table.Tr>
      ))}
    </WideTable>
  );
}

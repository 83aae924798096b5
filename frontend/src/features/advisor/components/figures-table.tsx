import { Table, Text } from "@mantine/core";
import { Marks } from "@/components/marks";
import { formatCostInterval, RowSchemeName } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import type { Advice } from "@/features/advisor/types";
import { formatCost } from "@/lib/cost";
import { formatInteger, formatMs } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";

/** Tabulates every quantity that can be limited, for the schemes that fit. */
export function FiguresTable({ advice: { rows, application } }: { advice: Advice }) {
  return (
    <WideTable
      label="Sizes and times"
      horizontalSpacing={6}
      head={
        <>
          <Table.Th>Scheme</Table.Th>
          {application.limits.map(({ name, is_size, most }) => (
            <Table.Th key={name} ta="right">
              {name}
              <Text size="xs" c="dimmed">
                {most && `≤ ${(is_size ? formatInteger : formatMs)(most)} `}
                {is_size ? "bytes" : "ms"}
              </Text>
            </Table.Th>
          ))}
        </>
      }
    >
      {rows.map((row) => (
        <Table.Tr key={row.scheme} style={{ verticalAlign: "top" }}>
          <Table.Th scope="row">
            <RowSchemeName of={row} />
          </Table.Th>
          {application.limits.map(({ parameter }) => {
            const figure = row.figures[parameter]!;
            return (
              <Table.Td key={parameter} ta="right">
                <Marks marks={marksOf(figure)} /> {formatCost(figure)}
                <Text size="xs" c="dimmed">
                  {figure.interval_ns && formatCostInterval(figure)}
                </Text>
              </Table.Td>
            );
          })}
        </Table.Tr>
      ))}
    </WideTable>
  );
}

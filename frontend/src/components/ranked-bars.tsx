import { Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Cost, Goal } from "@/api/comparisons";
import { schemeColour, usePageCatalog } from "@/lib/catalog";
import { describeIncrease, quantityLabel } from "@/lib/cost";
import type { Mark } from "@/lib/marks";
import { barScale, CostBar } from "./cost-bar";
import { Marks } from "./marks";
import { CostValue, formatCostInterval, RowSchemeName } from "./table-cells";

interface RankedScheme {
  scheme: string;
  name: string;
  rank: number;
  increase: number | null;
  cost: Cost;
  marks: Mark[];
  /** Says which of its builds this is. */
  detail: ReactNode;
}

interface Props {
  label: string;
  goal: Goal;
  rows: RankedScheme[];
}

/** Shows ranked schemes as bars, each with its figure, its marks and its caveat. */
export function RankedBars({ label, goal, rows }: Props) {
  const catalog = usePageCatalog();
  const scale = barScale(rows);
  const costs = rows.map(({ cost }) => cost);
  const isTied = ({ rank }: RankedScheme) => rows.filter((row) => row.rank === rank).length > 1;
  function standing(row: RankedScheme) {
    if (row.rank > 1) return row.increase ? describeIncrease(goal, row.increase) : "";
    return isTied(row) ? "tied" : "";
  }
  return (
    <Table aria-label={label} horizontalSpacing={6} verticalSpacing={5}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th w="38%">Rank and scheme</Table.Th>
          <Table.Th colSpan={2} ta="right">
            {quantityLabel(goal)}
            {!goal.size_of && ", with its 95\u00a0% interval"}
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <Table.Tr key={row.scheme} style={{ verticalAlign: "top" }}>
            <Table.Th scope="row" fw={400}>
              <b>
                {row.rank}
                {isTied(row) && "="}
              </b>{" "}
              <RowSchemeName of={row} />
              <Marks marks={row.marks} />
              <Text component="div" size="xs" c="dimmed">
                {row.detail}
              </Text>
              {row.cost.notes?.map((note) => (
                <Text key={note} size="xs">
                  {note}
                </Text>
              ))}
            </Table.Th>
            <Table.Td pt={9}>
              <CostBar cost={row.cost} scale={scale} colour={schemeColour(catalog, row.scheme)} />
              <Text size="xs" c="dimmed" mt={3}>
                {standing(row)}
              </Text>
            </Table.Td>
            <Table.Td ta="right" w={1} style={{ whiteSpace: "nowrap" }}>
              <CostValue cost={row.cost} column={costs} bold />
              <Text size="xs" c="dimmed">
                {formatCostInterval(row.cost)}
              </Text>
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

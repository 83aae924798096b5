import { Table, Text, UnstyledButton } from "@mantine/core";
import type { ReactNode } from "react";
import type { Comparisons, Goal, Row } from "@/api/comparisons";
import type { Family } from "@/api/types";
import { Marks } from "@/components/marks";
import { MeasureButton } from "@/components/measure-button";
import {
  CostValue,
  CurveName,
  formatCostInterval,
  RowSchemeName,
  UnmeasuredNote,
} from "@/components/table-cells";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { unitOf } from "@/lib/cost";
import { formatPercent, formatTime } from "@/lib/format-number";
import { formatPlacement } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { describeProperties } from "@/lib/properties";
import { RowDetails } from "./row-details";

type Leaderboard = Comparisons["leaderboard"];

export function RankingTable({ board }: { board: Leaderboard }) {
  const { goal } = board.question;
  const family = familyOf(usePageCatalog(), board.conditions.family);
  return (
    <Table aria-label="Ranking" className="ranking" horizontalSpacing={6} withRowBorders={false}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={56}>Rank</Table.Th>
          <Table.Th>Scheme</Table.Th>
          <Table.Th visibleFrom="sm">Curve</Table.Th>
          <Table.Th visibleFrom="sm">Placement</Table.Th>
          <Table.Th ta="right">
            {goal.size_of ? "Size" : "Time"}&nbsp;({unitOf(goal)})
          </Table.Th>
          <Table.Th ta="right" visibleFrom="sm">
            95&nbsp;% interval
          </Table.Th>
          <Table.Th ta="right">Increase</Table.Th>
        </Table.Tr>
      </Table.Thead>
      {board.rows.map((row) => (
        <RankedRow key={row.scheme} board={board} row={row} />
      ))}
      {[...board.missing, ...(board.declined ?? [])].map((each) => (
        <Table.Tbody key={each.scheme}>
          <Table.Tr>
            <Table.Td>–</Table.Td>
            <Table.Td colSpan={6}>
              <RowSchemeName of={each} />{" "}
              <Text span size="xs" c="dimmed">
                {describeProperties(family, each.properties)}
              </Text>{" "}
              <UnmeasuredNote of={each} />
            </Table.Td>
          </Table.Tr>
        </Table.Tbody>
      ))}
    </Table>
  );
}

function RankedRow({ board, row }: { board: Leaderboard; row: Row }) {
  const { search, change } = useComparisonUrl();
  const family = familyOf(usePageCatalog(), board.conditions.family);
  const open = search.get("open") === row.scheme;
  const tied = board.rows.some((other) => other !== row && other.rank === row.rank);
  return (
    <Table.Tbody>
      <Table.Tr>
        <Table.Td fw={600}>
          {row.rank}
          {tied && "="}
        </Table.Td>
        <Table.Td>
          <UnstyledButton
            className="opener"
            aria-expanded={open}
            onClick={() => change({ open: open ? "" : row.scheme })}
          >
            <RowSchemeName of={row} />
          </UnstyledButton>
        </Table.Td>
        <Table.Td visibleFrom="sm">
          <CurveName id={row.curve} />
        </Table.Td>
        <Table.Td visibleFrom="sm">{formatPlacement(row)}</Table.Td>
        <Table.Td ta="right">
          <CostValue cost={row} column={board.rows} bold />
        </Table.Td>
        <Table.Td ta="right" visibleFrom="sm">
          {formatCostInterval(row)}
        </Table.Td>
        <Table.Td ta="right">
          {row === board.rows[0] || row.increase === null ? "–" : `+${formatPercent(row.increase)}`}
        </Table.Td>
      </Table.Tr>
      <NotesRow>
        <Text inherit hiddenFrom="sm" c="bright">
          {row.interval_ns && `95\u00a0% interval ${formatCostInterval(row)} · `}
          <CurveName id={row.curve} /> · {formatPlacement(row)}
        </Text>
        {rowNotes(family, board.question.goal, row).join(" · ")} <Marks marks={marksOf(row)} />{" "}
        <MeasureButton sweep={row.completing_sweep} label="Complete" />
      </NotesRow>
      {open && (
        <Table.Tr>
          <Table.Td colSpan={7} pb="md">
            <RowDetails family={board.conditions.family} row={row} />
          </Table.Td>
        </Table.Tr>
      )}
    </Table.Tbody>
  );
}

/** Puts a row's notes in a row of their own, so that they do not squeeze the figures on a phone. */
function NotesRow({ children }: { children: ReactNode }) {
  return (
    <Table.Tr>
      <Table.Td />
      <Table.Td colSpan={6} pt={0} fz="xs" c="dimmed">
        {children}
      </Table.Td>
    </Table.Tr>
  );
}

/** Lists a row's notes: companion operations (loading beside decrypting), properties, coverage. */
function rowNotes(family: Family, { weights = {} }: Goal, row: Row) {
  const companions = family.operations.flatMap(({ id, name, beside }) => {
    const own = beside && beside in weights && !(id in weights) && row.operations[id];
    return own ? `${name.toLowerCase()} takes ${formatTime(own.time_ns)} more` : [];
  });
  const { placements_tried: tried, placements_total: total } = row;
  return [
    ...companions,
    describeProperties(family, row.properties),
    total > 1 && `${tried} of ${total} placements tried`,
  ].filter(Boolean);
}

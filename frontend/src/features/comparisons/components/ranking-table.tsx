import { Table, Text, UnstyledButton } from "@mantine/core";
import type { Comparisons, Goal, Row } from "@/api/comparisons";
import type { Family } from "@/api/types";
import { barScale, CostBar } from "@/components/cost-bar";
import { Marks } from "@/components/marks";
import { MeasureButton } from "@/components/measure-button";
import {
  CostValue,
  CurveName,
  formatCostInterval,
  RowSchemeName,
  RowSchemeNames,
  unmeasuredGroups,
  UnmeasuredNote,
} from "@/components/table-cells";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import { familyOf, schemeColour, usePageCatalog } from "@/lib/catalog";
import { describeIncrease, formatCost, unitOf } from "@/lib/cost";
import { formatFields, formatList, inSentence } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { describeProperties } from "@/lib/properties";
import { RowDetails } from "./row-details";

type Leaderboard = Comparisons["leaderboard"];

const COLUMNS = 7;

const barOf = (row: Row) => ({ cost: row, besideNs: row.beside?.time_ns ?? undefined });

/** Names what comes with a goal's operations and is not ranked: "Ciphertext loading". */
export const companionName = (family: Family, { weights = {} }: Goal) =>
  formatList(
    family.operations
      .filter(({ id, beside }) => beside && beside in weights && !(id in weights))
      .map(({ name }) => name),
  );

/** Returns a row's marks. Those of tables that the goal does not read are left to its details. */
export function marksOfRow(family: Family, { weights = {} }: Goal, row: Row) {
  const read = family.operations.flatMap(({ id, prepared_by }) =>
    id in weights ? [id, prepared_by] : [],
  );
  const operations = Object.entries(row.operations).filter(([id]) => read.includes(id));
  return marksOf({ ...row, operations: Object.fromEntries(operations) });
}

export function RankingTable({ board }: { board: Leaderboard }) {
  const { goal } = board.question;
  const family = familyOf(usePageCatalog(), board.conditions.family);
  const scale = barScale(board.rows.map(barOf));
  const companion = board.rows.some((row) => row.beside) ? companionName(family, goal) : "";
  return (
    <Table aria-label="Ranking" className="ranking" horizontalSpacing={6} withRowBorders={false}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={48}>Rank</Table.Th>
          <Table.Th>Scheme</Table.Th>
          <Table.Th ta="right">
            {goal.size_of ? "Size" : "Time"}&nbsp;({unitOf(goal)})
          </Table.Th>
          <Table.Th ta="right" visibleFrom="sm">
            95&nbsp;% interval
          </Table.Th>
          <Table.Th w={board.rows.length ? "34%" : undefined} visibleFrom="sm" fw={400}>
            {companion && (
              <>
                <span className="swatch hatched" /> {companion}, not ranked
              </>
            )}
          </Table.Th>
          <Table.Th ta="right" visibleFrom="sm" fw={400}>
            {companion && "Adds\u00a0(ms)"}
          </Table.Th>
          <Table.Th ta="right">Behind</Table.Th>
        </Table.Tr>
      </Table.Thead>
      {board.rows.map((row) => (
        <RankedRow key={row.scheme} board={board} row={row} scale={scale} />
      ))}
      {unmeasuredGroups(board).map((group) => (
        <Table.Tbody key={group[0].scheme}>
          <Table.Tr>
            <Table.Td>–</Table.Td>
            <Table.Td colSpan={COLUMNS - 1}>
              <RowSchemeNames of={group} />{" "}
              <Text span size="xs" c="dimmed">
                {group.length === 1 && describeProperties(family, group[0].properties)}
              </Text>{" "}
              <UnmeasuredNote of={group[0]} />
            </Table.Td>
          </Table.Tr>
        </Table.Tbody>
      ))}
    </Table>
  );
}

function RankedRow({ board, row, scale }: { board: Leaderboard; row: Row; scale: number }) {
  const { search, change } = useComparisonUrl();
  const catalog = usePageCatalog();
  const family = familyOf(catalog, board.conditions.family);
  const { goal } = board.question;
  const open = search.get("open") === row.scheme;
  const tied = board.rows.some((other) => other !== row && other.rank === row.rank);
  const bar = <CostBar {...barOf(row)} scale={scale} colour={schemeColour(catalog, row.scheme)} />;
  const besideMark = <Marks marks={marksOf({ noisy: row.beside?.noisy })} />;
  const left = row.security_left;
  const notes = [
    left?.cheon_loss_bits ? `${Math.floor(left.bits)} bits after Cheon's attack` : "",
    formatFields(row.parameters ?? {}),
    describeProperties(family, row.properties),
  ];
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
        <Table.Td ta="right">
          <CostValue cost={row} column={board.rows} bold />
        </Table.Td>
        <Table.Td ta="right" visibleFrom="sm" c="dimmed">
          {formatCostInterval(row)}
        </Table.Td>
        <Table.Td visibleFrom="sm">{bar}</Table.Td>
        <Table.Td ta="right" visibleFrom="sm">
          {row.beside && `+${formatCost(row.beside)}`}
          {besideMark}
        </Table.Td>
        <Table.Td ta="right">
          {row === board.rows[0] || row.increase === null
            ? ""
            : row.rank === 1
              ? "tied"
              : describeIncrease(goal, row.increase)}
          {/* This row's own mark stands below. */}
          {!row.noisy && <Marks marks={marksOf({ noisy: board.rows[0]?.noisy })} />}
        </Table.Td>
      </Table.Tr>
      {/* The notes have a row of their own, so that they do not squeeze the figures on a phone. */}
      <Table.Tr>
        <Table.Td />
        <Table.Td colSpan={COLUMNS - 1} pt={0} fz="xs" c="dimmed">
          <Text component="div" inherit hiddenFrom="sm" c="bright">
            {bar}
            {row.interval_ns && `95\u00a0% interval ${formatCostInterval(row)}`}
            {row.beside &&
              ` · ${formatCost(row.beside)}\u00a0ms more for ${inSentence(companionName(family, goal))}`}
            {besideMark}
          </Text>
          <CurveName id={row.curve} />
          {notes.map((note) => note && ` · ${note}`)}{" "}
          <Marks marks={marksOfRow(family, goal, row)} />{" "}
          <MeasureButton sweep={row.completing_sweep} label="Complete" />
        </Table.Td>
      </Table.Tr>
      {open && (
        <Table.Tr>
          <Table.Td colSpan={COLUMNS} pb="md">
            <RowDetails family={board.conditions.family} row={row} />
          </Table.Td>
        </Table.Tr>
      )}
    </Table.Tbody>
  );
}

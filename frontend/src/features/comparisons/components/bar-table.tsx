import { Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Cost, Goal, Ratio } from "@/api/comparisons";
import type { Family } from "@/api/types";
import { barScale, CostBar } from "@/components/cost-bar";
import { Marks } from "@/components/marks";
import { ChartDownloads } from "@/components/plot";
import { ColumnHeaders, CostValue, formatCostInterval } from "@/components/table-cells";
import { type Bar, barChart } from "@/lib/bar-chart";
import { footnotesOf } from "@/lib/charts";
import { quantityLabel } from "@/lib/cost";
import { formatNumber } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";
import { NotCounted, notCounted } from "./not-counted";
import "./results.css";

export interface BarRow extends Bar {
  /** Stands in place of the name. */
  heading?: ReactNode;
  cost: (Cost & { name: string }) | null;
  ratio?: Ratio | null;
  bold?: boolean;
}

interface Props {
  label: string;
  /** The stem of the downloaded charts' names. */
  name: string;
  titles: { row: string; ratio: string };
  rows: BarRow[];
  family: Family;
  goal: Goal;
  source: string;
}

/** Shows a few costs as bars, each with its figure and a ratio, and offers them as a chart. */
export function BarTable({ label, name, titles, rows, family, goal, source }: Props) {
  const costs = rows.flatMap(({ cost }) => cost ?? []);
  const scale = barScale(costs.map((cost) => ({ cost })));
  return (
    <>
      <Table aria-label={label} className="bar-table" horizontalSpacing={6}>
        <Table.Thead>
          <Table.Tr>
            <ColumnHeaders titles={[titles.row]} />
            <ColumnHeaders right titles={[quantityLabel(goal), titles.ratio]} />
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map(({ heading, name, detail, marks, cost, colour, bold, ratio }, index) => (
            <Table.Tr key={index}>
              <Table.Td>
                {heading ?? <b>{name}</b>}{" "}
                <Text span size="xs" c="dimmed">
                  {detail}
                </Text>{" "}
                <Marks marks={marks} />
                {cost && <CostBar cost={cost} scale={scale} colour={colour} />}
              </Table.Td>
              <Table.Td ta="right">
                {cost && (
                  <>
                    <CostValue cost={cost} column={[cost]} bold={bold} />
                    <SmallPrint text={formatCostInterval(cost)} />
                  </>
                )}
              </Table.Td>
              <Table.Td ta="right">{ratio && <RatioValue ratio={ratio} />}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <NotCounted family={family} goal={goal} />
      {costs.length > 0 && (
        <ChartDownloads
          chart={barChart(rows, goal, source)}
          label={label}
          name={name}
          footnotes={[...notCounted(family, goal), ...footnotesOf(costs)]}
        />
      )}
    </>
  );
}

const SmallPrint = ({ text }: { text: string }) => (
  <Text size="xs" c="dimmed" style={{ whiteSpace: "nowrap" }}>
    {text}
  </Text>
);

function RatioValue({ ratio }: { ratio: Ratio }) {
  const [low, high] = ratio.interval;
  return (
    <>
      {formatNumber(ratio.ratio)}×
      {low < high && <SmallPrint text={ratio.interval.map(formatNumber).join("–")} />}
      {!ratio.beyond_noise && <SmallPrint text="a tie" />}
      <Marks marks={marksOf({ noisy: ratio.noisy })} />
    </>
  );
}

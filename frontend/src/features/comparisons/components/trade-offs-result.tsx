import { Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Comparisons } from "@/api/comparisons";
import type { Catalog } from "@/api/types";
import { Fold } from "@/components/fold";
import { Marks } from "@/components/marks";
import {
  ColumnHeaders,
  CostValue,
  CurveName,
  formatCostInterval,
  RowSchemeName,
  UnmeasuredRows,
} from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { tradeOffChart } from "@/features/comparisons/charts/trade-offs";
import {
  caveatSentences,
  describePlacement,
  nameSchemes,
  quantityName,
} from "@/features/comparisons/words";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { footnotesOf } from "@/lib/charts";
import { quantityLabel } from "@/lib/cost";
import { formatCount } from "@/lib/format-number";
import { formatList } from "@/lib/format-text";
import { groupBy } from "@/lib/group-by";
import { marksOf } from "@/lib/marks";
import { LogScalePlot } from "./log-scale-plot";
import { MethodNotes } from "./method-notes";
import { notCounted } from "./not-counted";
import { ResultFrame, type ResultProps } from "./result-frame";

type TradeOffs = Comparisons["trade-offs"];
type Point = TradeOffs["points"][number];

const NOTES = [
  "Each point is one measured placement and curve, and lower left is better.",
  "On the front, in bold: no other result is better beyond noise on one axis and as good on the other.",
  "Under each time is its 95\u00a0% interval.",
];

function tradeOffsVerdict({ points, x, y }: TradeOffs): string {
  if (!points.length) return "Nothing has been measured under these conditions.";
  const front = points.filter((point) => point.on_front);
  const names = [...new Set(front.map(({ name }) => name))];
  const claim = `${nameSchemes(names)} ${names.length > 1 ? "offer the best trade-offs" : "offers the best trade-off"}`;
  const verdict = `${claim} between ${quantityName(x)} and ${quantityName(y)}. On the Pareto front: ${formatList(names)}, with ${front.length} of ${formatCount(points.length, "result")}.`;
  return [verdict, ...caveatSentences(front)].join(" ");
}

/** Lists the notes of one scheme's points. One that is not about them all names the placements. */
function noted(catalog: Catalog, family: string, points: [Point, ...Point[]]) {
  const notesOf = ({ x, y }: Point) => [...(x.notes ?? []), ...(y.notes ?? [])];
  const placements = (some: Point[]) => [
    ...new Set(some.map((point) => describePlacement(catalog, family, point))),
  ];
  return [...new Set(points.flatMap(notesOf))].map((note) => {
    const own = placements(points.filter((point) => notesOf(point).includes(note)));
    const others = placements(points).filter((placement) => !own.includes(placement));
    const which = others.length < own.length ? `except ${formatList(others)}` : formatList(own);
    const { name } = points[0];
    return { ...points[0], name: others.length ? `${name} (${which})` : name, notes: [note] };
  });
}

export function TradeOffsResult(props: ResultProps<"trade-offs">) {
  const catalog = usePageCatalog();
  const { answer } = props;
  const { points, missing } = answer;
  const behind = points.filter((point) => !point.on_front);
  const family = familyOf(catalog, answer.conditions.family);
  const uncounted = [...new Set([answer.x, answer.y].flatMap((goal) => notCounted(family, goal)))];
  const results = [
    ...points,
    ...groupBy(points, ({ scheme }) => scheme).flatMap((own) => noted(catalog, family.id, own)),
  ];
  const marks = marksOf(
    ...points.flatMap((p) => [p, p.x, p.y]),
    ...missing.map(() => null),
    ...(answer.declined ?? []),
  );
  const chart = points.length > 0 && (
    <LogScalePlot
      chart={(log) => tradeOffChart(catalog, answer, log)}
      label="Pareto plot"
      name="trade-offs"
      footnotes={[...uncounted, ...footnotesOf(results)]}
    />
  );
  return (
    <ResultFrame {...props} verdict={tradeOffsVerdict(answer)} marks={marks} chart={chart}>
      <PointsTable label="Trade-offs" answer={answer} points={points.filter((p) => p.on_front)}>
        <UnmeasuredRows of={answer} span={3} />
      </PointsTable>
      {behind.length > 0 && (
        <Fold label={`${formatCount(behind.length, "result")} behind the front`}>
          <PointsTable label="Behind the front" answer={answer} points={behind} />
        </Fold>
      )}
      <MethodNotes
        family={answer.conditions.family}
        notes={[...NOTES, ...uncounted]}
        marks={marks}
        results={results}
      />
    </ResultFrame>
  );
}

interface PointsProps {
  label: string;
  answer: TradeOffs;
  points: TradeOffs["points"];
  children?: ReactNode;
}

function PointsTable({ label, answer, points, children }: PointsProps) {
  const catalog = usePageCatalog();
  return (
    <WideTable
      label={label}
      horizontalSpacing={6}
      head={
        <>
          <ColumnHeaders titles={["Scheme"]} />
          <ColumnHeaders right titles={[answer.x, answer.y].map(quantityLabel)} />
        </>
      }
    >
      {points.map((point) => (
        <Table.Tr key={point.cell} style={{ verticalAlign: "top" }}>
          <Table.Td style={{ whiteSpace: "normal" }}>
            <RowSchemeName of={point} /> <Marks marks={marksOf(point)} />
            <Text size="xs" c="dimmed">
              <CurveName id={point.curve} />,{" "}
              {describePlacement(catalog, answer.conditions.family, point)}
            </Text>
          </Table.Td>
          {[point.x, point.y].map((cost, axis) => (
            <Table.Td key={axis} ta="right">
              <CostValue cost={cost} column={[cost]} bold={point.on_front} />
              <Text size="xs" c="dimmed">
                {formatCostInterval(cost)}
              </Text>
              <Marks marks={marksOf(cost)} />
            </Table.Td>
          ))}
        </Table.Tr>
      ))}
      {children}
    </WideTable>
  );
}

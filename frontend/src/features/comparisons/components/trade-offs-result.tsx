import { Table } from "@mantine/core";
import { Marks, TableNotes } from "@/components/marks";
import {
  ColumnHeaders,
  CostCells,
  CostHeaders,
  CurveName,
  RowSchemeName,
  UnmeasuredRows,
} from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { tradeOffChart } from "@/features/comparisons/charts/trade-offs";
import { usePageCatalog } from "@/lib/catalog";
import { quantityLabel } from "@/lib/cost";
import { formatCount } from "@/lib/format-number";
import { formatList, formatPlacement } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { LogScalePlot } from "./log-scale-plot";
import { ResultFrame, type ResultProps } from "./result-frame";

const NOTE =
  "On the front, in bold: no other result is better beyond noise on one axis and as good on the other.";

export function TradeOffsResult(props: ResultProps<"trade-offs">) {
  const catalog = usePageCatalog();
  const { answer } = props;
  const { points, missing } = answer;
  const front = points.filter((point) => point.on_front);
  const marks = marksOf(
    ...points.flatMap((p) => [p, p.x, p.y]),
    ...missing.map(() => null),
    ...(answer.declined ?? []),
  );
  const verdict = points.length
    ? `On the Pareto front${answer.completing_sweep ? " so far" : ""}: ${formatList([...new Set(front.map(({ name }) => name))])}, with ${front.length} of ${formatCount(points.length, "result")}.`
    : "Nothing has been measured under these conditions.";
  return (
    <ResultFrame {...props} verdict={verdict} marks={marks}>
      {points.length > 0 && (
        <LogScalePlot
          chart={(log) => tradeOffChart(catalog, answer, log)}
          label="Pareto plot"
          name="trade-offs"
        />
      )}
      <WideTable
        label="Trade-offs"
        horizontalSpacing={6}
        head={
          <>
            <ColumnHeaders titles={["Scheme"]} />
            <CostHeaders title={quantityLabel(answer.x)} />
            <CostHeaders title={quantityLabel(answer.y)} />
            <ColumnHeaders titles={["Placement", "Curve", "On the front"]} />
          </>
        }
      >
        {[...front, ...points.filter((point) => !point.on_front)].map((point) => (
          <Table.Tr key={point.cell}>
            <Table.Td style={{ whiteSpace: "normal" }}>
              <RowSchemeName of={point} /> <Marks marks={marksOf(point, point.x, point.y)} />
            </Table.Td>
            {(["x", "y"] as const).map((axis) => (
              <CostCells
                key={axis}
                cost={point[axis]}
                column={points.map((each) => each[axis])}
                bold={point.on_front}
              />
            ))}
            <Table.Td>{formatPlacement(point)}</Table.Td>
            <Table.Td>
              <CurveName id={point.curve} />
            </Table.Td>
            <Table.Td>{point.on_front ? "yes" : "no"}</Table.Td>
          </Table.Tr>
        ))}
        <UnmeasuredRows of={answer} span={8} />
      </WideTable>
      <TableNotes
        notes={[NOTE]}
        marks={marks}
        figures={points.flatMap(({ name, x, y }) => [x, y].map(({ notes }) => ({ name, notes })))}
      />
    </ResultFrame>
  );
}

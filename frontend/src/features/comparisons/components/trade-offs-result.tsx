import { Table } from "@mantine/core";
import { AbsentRows, CostCells, CostHeads, Curve, Heads, Scheme } from "@/components/cells";
import { Marks, Notes } from "@/components/marks";
import { WideTable } from "@/components/wide-table";
import { tradeOffFigure } from "@/features/comparisons/figures/trade-offs";
import { usePageCatalog } from "@/lib/catalog";
import { quantityOf } from "@/lib/cost";
import { formatList, formatPlacement } from "@/lib/format";
import { formatCount } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";
import { Result, type ResultProps } from "./result";
import { ScalablePlot } from "./scalable-plot";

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
    <Result {...props} verdict={verdict} marks={marks}>
      {points.length > 0 && (
        <ScalablePlot
          figure={(log) => tradeOffFigure(catalog, answer, log)}
          label="Pareto plot"
          name="trade-offs"
        />
      )}
      <WideTable
        label="Trade-offs"
        horizontalSpacing={6}
        head={
          <>
            <Heads titles={["Scheme"]} />
            <CostHeads title={quantityOf(answer.x)} />
            <CostHeads title={quantityOf(answer.y)} />
            <Heads titles={["Placement", "Curve", "On the front"]} />
          </>
        }
      >
        {[...front, ...points.filter((point) => !point.on_front)].map((point) => (
          <Table.Tr key={point.cell}>
            <Table.Td style={{ whiteSpace: "normal" }}>
              <Scheme of={point} /> <Marks marks={marksOf(point, point.x, point.y)} />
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
              <Curve id={point.curve} />
            </Table.Td>
            <Table.Td>{point.on_front ? "yes" : "no"}</Table.Td>
          </Table.Tr>
        ))}
        <AbsentRows of={answer} span={8} />
      </WideTable>
      <Notes
        notes={[NOTE]}
        marks={marks}
        figures={points.flatMap(({ name, x, y }) => [x, y].map(({ notes }) => ({ name, notes })))}
      />
    </Result>
  );
}

import { Table } from "@mantine/core";
import type { Comparisons, Ratio } from "@/api/comparisons";
import { Marks, TableNotes } from "@/components/marks";
import { Plot } from "@/components/plot";
import { ColumnHeaders, CostCells, CostHeaders, CurveName } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { barChart } from "@/lib/bar-chart";
import { describeCell, schemeColour, usePageCatalog } from "@/lib/catalog";
import { describeCost, describeRatio, quantityLabel } from "@/lib/cost";
import { formatPlacement } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { ResultFrame, type ResultProps } from "./result-frame";

const NOTE =
  "Each layer adds to those above it. Gain is the cost of the row above over this row's, with its 95\u00a0% interval: below 1, the layer costs time.";

const describeGain = (gain: Ratio) => describeRatio(gain) + (gain.beyond_noise ? "" : ", a tie");

function layersVerdict({ layers, gain, completing_sweep }: Comparisons["layers"]): string {
  const [first, last] = [layers[0]?.result, layers.at(-1)?.result];
  if (!first || !last || !gain)
    return "The gain of all layers needs the first and the last to be measured.";
  const [from, to] = [first, last].map((cost) => describeCost({ ...cost, interval_ns: null }));
  return `The layers take ${last.name} from ${from} to ${to}${completing_sweep ? " so far" : ""}: a gain of ${describeGain(gain)}.`;
}

export function LayersResult(props: ResultProps<"layers">) {
  const catalog = usePageCatalog();
  const { layers, question, conditions } = props.answer;
  const results = layers.flatMap(({ result }) => result ?? []);
  const colour = schemeColour(catalog, question.schemes?.[0] ?? "");
  const bars = layers.map(({ result: cost, incomplete, ...layer }) => ({
    ...layer,
    cost,
    colour,
    detail: cost ? describeCell(catalog, cost) : "",
    marks: marksOf(cost && { ...cost, incomplete }),
  }));
  const marks = [...new Set(bars.flatMap((bar) => bar.marks))];
  return (
    <ResultFrame {...props} verdict={layersVerdict(props.answer)} marks={marks}>
      {results.length > 0 && (
        <Plot
          chart={barChart(bars, question.goal, conditions.source)}
          label="Bar chart of the layers"
          name="layers"
        />
      )}
      <WideTable
        label="Layers"
        head={
          <>
            <ColumnHeaders titles={["Layer"]} />
            <CostHeaders title={quantityLabel(question.goal)} />
            <ColumnHeaders
              titles={[
                "Gain",
                "Arithmetic",
                ...(conditions.sharing ? ["Sharing"] : []),
                "Placement",
                "Curve",
              ]}
            />
          </>
        }
      >
        {bars.map(({ name, cost, gain, arithmetic, sharing, marks }) => (
          <Table.Tr key={name}>
            <Table.Td>
              {name}
              <Marks marks={marks} />
            </Table.Td>
            {cost ? <CostCells cost={cost} column={results} /> : <Table.Td colSpan={2} />}
            <Table.Td>{gain ? describeGain(gain) : "–"}</Table.Td>
            <Table.Td>{arithmetic}</Table.Td>
            {sharing && <Table.Td>{sharing}</Table.Td>}
            <Table.Td>{cost && formatPlacement(cost)}</Table.Td>
            <Table.Td>{cost && <CurveName id={cost.curve} />}</Table.Td>
          </Table.Tr>
        ))}
      </WideTable>
      <TableNotes notes={[NOTE]} marks={marks} figures={results} />
    </ResultFrame>
  );
}

import { Table } from "@mantine/core";
import { Marks, TableNotes } from "@/components/marks";
import { Plot } from "@/components/plot";
import { ColumnHeaders, CostCells, CostHeaders, RowSchemeName } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { barChart } from "@/lib/bar-chart";
import { nameOf, schemeColour, usePageCatalog } from "@/lib/catalog";
import { describeRatio, quantityLabel } from "@/lib/cost";
import { formatPlacement } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { ResultFrame, type ResultProps } from "./result-frame";

const NOTE =
  "The ratio is the first over the second, with its 95\u00a0% interval. Bold: better beyond noise.";

export function HeadToHeadResult(props: ResultProps<"head-to-head">) {
  const catalog = usePageCatalog();
  const { answer } = props;
  const { a, b, vary, question } = answer;
  const marks = marksOf(a, b);
  const sides = (["a", "b"] as const).map((letter) => {
    const cost = answer[letter];
    const varied = vary === "arithmetic" || vary === "sharing" ? [cost.conditions[vary]] : [];
    const detail = [formatPlacement(cost), nameOf(catalog.curves, cost.curve), ...varied].join(
      ", ",
    );
    return {
      letter,
      cost,
      detail,
      name: cost.name,
      colour: schemeColour(catalog, cost.scheme),
      marks: marksOf(cost),
    };
  });
  return (
    <ResultFrame {...props} verdict={answer.verdict} marks={marks}>
      <Plot
        chart={barChart(sides, question.goal, a.source)}
        label="Bar chart of the two results"
        name="head-to-head"
      />
      <WideTable
        label="Head to head"
        head={
          <>
            <ColumnHeaders titles={["Scheme", "Placement and curve"]} />
            <CostHeaders title={quantityLabel(question.goal)} />
            <ColumnHeaders right titles={["Ratio"]} />
          </>
        }
      >
        {sides.map(({ letter, cost, detail, marks }) => (
          <Table.Tr key={letter}>
            <Table.Td>
              <RowSchemeName of={cost} />
              <Marks marks={marks} />
            </Table.Td>
            <Table.Td>{detail}</Table.Td>
            <CostCells cost={cost} column={[a, b]} bold={answer.winner === letter} />
            <Table.Td ta="right">{letter === "a" ? describeRatio(answer) : "–"}</Table.Td>
          </Table.Tr>
        ))}
      </WideTable>
      <TableNotes notes={[NOTE]} marks={marks} figures={[a, b]} />
    </ResultFrame>
  );
}

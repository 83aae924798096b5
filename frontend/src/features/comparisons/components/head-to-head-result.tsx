import type { Ratio } from "@/api/comparisons";
import { RowSchemeName } from "@/components/table-cells";
import { describePlacement } from "@/features/comparisons/words";
import { familyOf, nameOf, schemeColour, usePageCatalog } from "@/lib/catalog";
import { marksOf } from "@/lib/marks";
import { type BarRow, BarTable } from "./bar-table";
import { MethodNotes } from "./method-notes";
import { ResultFrame, type ResultProps } from "./result-frame";

const NOTE =
  "The ratio is the higher cost over the lower. Under each figure is its 95\u00a0% interval. Bold: better beyond noise.";

/** Turns the API's ratio of the first over the second round. */
const inverse = ({ ratio, interval: [low, high], ...rest }: Ratio): Ratio => ({
  ...rest,
  ratio: 1 / ratio,
  interval: [1 / high, 1 / low],
});

export function HeadToHeadResult(props: ResultProps<"head-to-head">) {
  const catalog = usePageCatalog();
  const { answer } = props;
  const { a, b, vary, question } = answer;
  const { family } = a.conditions;
  const marks = marksOf(a, b);
  const ratios = answer.ratio >= 1 ? { a: answer } : { b: inverse(answer) };
  const rows = (["a", "b"] as const).map((letter): BarRow => {
    const side = answer[letter];
    const details = [nameOf(catalog.curves, side.curve), describePlacement(catalog, family, side)];
    if (vary === "arithmetic" || vary === "sharing")
      details.push(`${side.conditions[vary]} ${vary}`);
    return {
      name: side.name,
      heading: <RowSchemeName of={side} />,
      detail: details.join(", "),
      cost: side,
      colour: schemeColour(catalog, side.scheme),
      marks: marksOf(side),
      bold: answer.winner === letter,
      ratio: ratios[letter],
    };
  });
  return (
    <ResultFrame {...props} verdict={answer.verdict} marks={marks}>
      <BarTable
        label="Head to head"
        name="head-to-head"
        titles={{ row: "Scheme", ratio: "Ratio" }}
        rows={rows}
        family={familyOf(catalog, family)}
        goal={question.goal}
        source={a.source}
      />
      <MethodNotes family={family} notes={[NOTE]} marks={marks} results={[a, b]} />
    </ResultFrame>
  );
}

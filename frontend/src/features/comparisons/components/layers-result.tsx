import { Stack } from "@mantine/core";
import type { Comparisons } from "@/api/comparisons";
import { gapsOf } from "@/components/measure-button";
import { describeFigure, describePlacement, quantityName } from "@/features/comparisons/words";
import { familyOf, nameOf, schemeColour, usePageCatalog } from "@/lib/catalog";
import { describeIncrease, describeRatio } from "@/lib/cost";
import { marksOf } from "@/lib/marks";
import { type BarRow, BarTable } from "./bar-table";
import { MethodNotes } from "./method-notes";
import { ResultFrame, type ResultProps } from "./result-frame";

const NOTE =
  "Each layer adds to those above it. Gain is the cost of the row above over this row's: below 1, the layer costs time. Under each figure is its 95\u00a0% interval.";

function layersVerdict(answer: Comparisons["layers"], name: string): string {
  const { layers, gain, question } = answer;
  const [first, last] = [layers[0]?.result, layers.at(-1)?.result];
  const subject = `${last?.name ?? name}'s ${quantityName(question.goal)}`;
  if (!first || !last) {
    const known = last ? ` With all layers it is ${describeFigure(last)}.` : "";
    return `${subject} is not measured ${last ? "without optimisation" : "with all layers"} yet.${known}`;
  }
  const evidence = `The layers take it from ${describeFigure(first)} to ${describeFigure(last)}${gapsOf(answer) ? " so far" : ""}`;
  if (!gain) return `${subject} has no gain to show. ${evidence}.`;
  const increase = describeIncrease(question.goal, Math.max(gain.ratio, 1 / gain.ratio) - 1);
  const claim = gain.beyond_noise
    ? `${subject} is ${increase} ${gain.ratio > 1 ? "without optimisation" : "with all layers than without"}`
    : `${subject} is the same with and without optimisation${question.goal.size_of ? "" : ", within noise"}`;
  return `${claim}. ${evidence}: a ${gain.noisy ? "noisy " : ""}gain of ${describeRatio(gain)}.`;
}

export function LayersResult(props: ResultProps<"layers">) {
  const catalog = usePageCatalog();
  const { layers, question, conditions } = props.answer;
  const { family, source } = conditions;
  const scheme = question.schemes?.[0] ?? "";
  const rows = layers.map(({ name, vary, result, gain, incomplete }): BarRow => ({
    name,
    // The other layers keep the curve and the placement of the first.
    detail:
      result && (!vary || vary === "placement" || vary === "curve")
        ? `${nameOf(catalog.curves, result.curve)}, ${describePlacement(catalog, family, result)}`
        : "",
    cost: result,
    ratio: gain,
    colour: schemeColour(catalog, scheme),
    marks: marksOf(result && { ...result, incomplete }),
  }));
  const marks = [...new Set(rows.flatMap((row) => row.marks))];
  const { arithmetic, sharing } = layers[0]!;
  const baseline = `No optimisation is ${arithmetic} arithmetic${sharing ? ` and ${sharing} sharing` : ""}.`;
  const verdict = layersVerdict(props.answer, nameOf(catalog.schemes, scheme));
  const chart = (
    <Stack gap="sm">
      {" "}
      <BarTable
        label="Layers"
        name="layers"
        titles={{ row: "Layer", ratio: "Gain" }}
        rows={rows}
        family={familyOf(catalog, family)}
        goal={question.goal}
        source={source}
      />
    </Stack>
  );
  return (
    <ResultFrame {...props} verdict={verdict} marks={marks} chart={chart}>
      <MethodNotes
        family={family}
        notes={[baseline, NOTE]}
        marks={marks}
        results={layers.flatMap(({ result }) => result ?? [])}
      />
    </ResultFrame>
  );
}

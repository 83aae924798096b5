import type { Data } from "plotly.js-basic-dist-min";
import type { Comparisons } from "@/api/comparisons";
import type { Catalog } from "@/api/types";
import type { Chart } from "@/components/plot";
import { describeResult } from "@/features/comparisons/words";
import { nameOf, schemeColour } from "@/lib/catalog";
import {
  costAxis,
  costScale,
  curveSymbol,
  errorBars,
  labelWithMarks,
  LEGEND,
  legendEntry,
  markLegendEntries,
  missingLegendEntries,
  NEUTRAL_COLOUR,
  pointStyle,
  symbolLegendEntry,
} from "@/lib/charts";
import { costInGoalUnit, describeCost } from "@/lib/cost";
import { marksOf } from "@/lib/marks";
import { directLabels, narrowOnlyHeight } from "./direct-labels";

export function tradeOffChart(
  catalog: Catalog,
  answer: Comparisons["trade-offs"],
  log: boolean,
): Chart {
  const { points, conditions } = answer;
  const { curves } = answer.question;
  const scale = (axis: "x" | "y") =>
    costScale(
      points.map((point) => point[axis]),
      log,
    );
  const [across, up] = [scale("x"), scale("y")];
  const front = points.filter((point) => point.on_front);
  const trace = (subset: typeof points) => ({
    type: "scatter" as const,
    mode: "markers" as const,
    showlegend: false,
    x: subset.map(({ x }) => costInGoalUnit(x)),
    y: subset.map(({ y }) => costInGoalUnit(y)),
  });
  const ring = {
    marker: { symbol: "circle-open", size: 21, color: NEUTRAL_COLOUR, line: { width: 2 } },
  };
  const schemes = [...new Set(points.map(({ scheme }) => scheme))].sort().map((scheme): Data => {
    const subset = points.filter((point) => point.scheme === scheme);
    const color = schemeColour(catalog, scheme);
    const thin = { color, thickness: 1, width: 0 };
    return {
      ...trace(subset),
      mode: "text+markers",
      ...pointStyle(
        color,
        subset.map((p) => ({ shape: curveSymbol(curves, p.curve), marks: marksOf(p, p.x, p.y) })),
      ),
      error_x: { ...errorBars(subset.map(({ x }) => x)), ...thin },
      error_y: { ...errorBars(subset.map(({ y }) => y)), ...thin },
      hoverinfo: "text",
      hovertext: subset.map(
        (p) =>
          `${labelWithMarks(describeResult(catalog, conditions.family, p), marksOf(p, p.x, p.y))}<br>${describeCost(p.x)}; ${describeCost(p.y)}`,
      ),
    };
  });
  const legend = [
    ...curves
      .filter((curve) => points.some((point) => point.curve === curve))
      .map((curve) => symbolLegendEntry(nameOf(catalog.curves, curve), curveSymbol(curves, curve))),
    legendEntry("Pareto front", ring),
    ...markLegendEntries(marksOf(...points.flatMap((point) => [point, point.x, point.y]))),
    ...missingLegendEntries(answer.missing),
  ];
  // A label leads to one point of its scheme: the rightmost of those on the front, or of all.
  const labelled = new Map([...points, ...front].map((point) => [point.scheme, point]));
  const labels = directLabels(
    catalog,
    [...labelled.values()].map(({ scheme, name, x, y }) => ({
      scheme,
      name,
      x: across.position(costInGoalUnit(x)),
      y: up.position(costInGoalUnit(y)),
    })),
    legend.length,
  );
  return {
    data: [
      {
        ...trace(front),
        ...ring,
        mode: "lines+markers",
        hoverinfo: "skip",
        line: { color: NEUTRAL_COLOUR, dash: "dot", width: 1, shape: "hv" },
      },
      ...schemes,
      ...legend,
    ],
    narrowOnlyHeight: narrowOnlyHeight(legend.length),
    layout: {
      ...LEGEND,
      ...labels,
      xaxis: { ...labels.xaxis, ...costAxis(answer.x, conditions.source, across) },
      yaxis: costAxis(answer.y, conditions.source, up),
    },
  };
}

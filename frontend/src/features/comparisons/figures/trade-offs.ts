import type { Data } from "plotly.js-basic-dist-min";
import type { Comparisons } from "@/api/comparisons";
import type { Catalog } from "@/api/types";
import type { Figure } from "@/components/plot";
import { describeCell, nameOf, schemeColour } from "@/lib/catalog";
import { describeCost, valueOf } from "@/lib/cost";
import {
  costAxis,
  errorBars,
  key,
  LEGEND,
  markers,
  markKeys,
  NEUTRAL,
  schemeKeys,
  shapeOf,
  symbolKey,
  withMarks,
} from "@/lib/figures";
import { marksOf } from "@/lib/marks";

export function tradeOffFigure(
  catalog: Catalog,
  answer: Comparisons["trade-offs"],
  log: boolean,
): Figure {
  const { points, conditions } = answer;
  const { curves } = answer.question;
  const axis = (name: "x" | "y") =>
    costAxis(answer[name], conditions.source, log ? points.map((point) => point[name]) : undefined);
  const front = points.filter((point) => point.on_front);
  const at = (own: typeof points) => ({
    type: "scatter" as const,
    mode: "markers" as const,
    showlegend: false,
    x: own.map(({ x }) => valueOf(x)),
    y: own.map(({ y }) => valueOf(y)),
  });
  const ring = { marker: { symbol: "circle-open", size: 21, color: NEUTRAL, line: { width: 2 } } };
  const schemes = [...new Set(points.map(({ scheme }) => scheme))].sort().map((scheme): Data => {
    const own = points.filter((point) => point.scheme === scheme);
    const color = schemeColour(catalog, scheme);
    const thin = { color, thickness: 1, width: 0 };
    return {
      ...at(own),
      mode: "text+markers",
      ...markers(
        color,
        own.map((p) => ({ shape: shapeOf(curves, p.curve), marks: marksOf(p, p.x, p.y) })),
      ),
      error_x: { ...errorBars(own.map(({ x }) => x)), ...thin },
      error_y: { ...errorBars(own.map(({ y }) => y)), ...thin },
      hoverinfo: "text",
      hovertext: own.map(
        (p) =>
          `${withMarks(describeCell(catalog, p), marksOf(p, p.x, p.y))}<br>${describeCost(p.x)}; ${describeCost(p.y)}`,
      ),
    };
  });
  return {
    data: [
      {
        ...at(front),
        ...ring,
        mode: "lines+markers",
        hoverinfo: "skip",
        line: { color: NEUTRAL, dash: "dot", width: 1, shape: "hv" },
      },
      ...schemes,
      ...schemeKeys(catalog, points, answer.missing),
      ...curves.map((curve) => symbolKey(nameOf(catalog.curves, curve), shapeOf(curves, curve))),
      key("Pareto front", ring),
      ...markKeys(marksOf(...points.flatMap((point) => [point, point.x, point.y]))),
    ],
    layout: {
      ...LEGEND,
      height: 520,
      xaxis: axis("x"),
      yaxis: axis("y"),
    },
  };
}

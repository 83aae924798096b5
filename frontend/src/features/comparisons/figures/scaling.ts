import type { Dash, Data } from "plotly.js-basic-dist-min";
import type { Comparisons } from "@/api/comparisons";
import type { Catalog } from "@/api/types";
import type { Figure } from "@/components/plot";
import { describeSchemeOnCurve, nameOf, schemeColour } from "@/lib/catalog";
import { describeCost, valueOf } from "@/lib/cost";
import {
  costAxis,
  errorBars,
  key,
  LEGEND,
  markers,
  markKeys,
  NEUTRAL,
  scaleOf,
  schemeKeys,
  shapeOf,
  symbolKey,
  withMarks,
} from "@/lib/figures";
import { plotlyText } from "@/lib/format";
import { formatInteger, toMs } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";

const DASHES: Dash[] = ["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"];
const ESTIMATES = { interpolated: "x-open", extrapolated: "cross-open" };

export function scalingFigure(
  catalog: Catalog,
  answer: Comparisons["scaling"],
  log: boolean,
): Figure {
  const { series, question, size_field: field } = answer;
  const dashOf = (curve: string) => DASHES[question.curves.indexOf(curve) % DASHES.length];
  const traces = series.flatMap(({ scheme, name, curve, points, estimates }): Data[] => {
    const color = schemeColour(catalog, scheme);
    const title = describeSchemeOnCurve(catalog, { name, curve });
    const draw = (own: typeof points | typeof estimates) => ({
      type: "scatter" as const,
      showlegend: false,
      x: own.map(({ size }) => size),
      y: own.map(valueOf),
      hoverinfo: "text" as const,
      hovertext: own.map((each) =>
        withMarks(
          `${title}, ${field}: ${formatInteger(each.size)}, ${describeCost(each)}`,
          marksOf(each),
        ),
      ),
    });
    const edge = (end: 0 | 1) =>
      points.flatMap(({ size, interval_ns }) =>
        interval_ns ? [[size, toMs(interval_ns[end])] as const] : [],
      );
    const band = [...edge(0), ...edge(1).reverse()];
    return [
      {
        type: "scatter",
        mode: "none",
        showlegend: false,
        hoverinfo: "skip",
        x: band.map(([size]) => size),
        y: band.map(([, time]) => time),
        fill: "toself",
        fillcolor: `${color}33`,
      },
      {
        ...draw(points),
        mode: "text+lines+markers",
        line: { color, dash: dashOf(curve), width: 1.75 },
        ...markers(
          color,
          points.map((point) => ({
            shape: shapeOf(question.curves, curve),
            marks: marksOf(point),
          })),
        ),
        // A band has no width at a single size.
        ...(points.length === 1 && { error_y: { ...errorBars(points), color } }),
      },
      {
        ...draw(estimates),
        mode: "markers",
        marker: { color, size: 9, symbol: estimates.map(({ method }) => ESTIMATES[method]) },
      },
    ];
  });
  const methods = new Set(series.flatMap(({ estimates }) => estimates.map(({ method }) => method)));
  const costs = series.flatMap(({ points, estimates }) => [...points, ...estimates]);
  const crossing = { color: NEUTRAL, dash: "dot", width: 1 } as const;
  return {
    data: [
      ...traces,
      ...schemeKeys(catalog, series, answer.missing),
      ...[...new Set(series.map(({ curve }) => curve))].map((curve) =>
        key(nameOf(catalog.curves, curve), {
          mode: "lines+markers",
          marker: { size: 8, symbol: shapeOf(question.curves, curve) },
          line: { color: NEUTRAL, dash: dashOf(curve) },
        }),
      ),
      ...markKeys(marksOf(...costs)),
      ...[...methods].map((method) => symbolKey(method, ESTIMATES[method])),
      ...(answer.crossovers.length
        ? [key("crossover, interpolated", { mode: "lines", line: crossing })]
        : []),
    ],
    layout: {
      ...LEGEND,
      height: 520 + 8 * new Set(series.map(({ scheme }) => scheme)).size,
      xaxis: {
        title: { text: plotlyText(`Number of ${field}`) },
        ...scaleOf(log ? answer.sizes : undefined),
        ...(log && { tickmode: "array", tickvals: answer.sizes }),
      },
      yaxis: costAxis(question.goal, answer.conditions.source, log ? costs : undefined),
      shapes: answer.crossovers.map(({ size }, place) => ({
        type: "line",
        x0: size,
        x1: size,
        yref: "paper",
        y0: 0,
        // Staggered, since crossovers are often close together.
        y1: 1 - 0.05 * (place % 4),
        line: crossing,
        label: { text: String(place + 1), textposition: "end", textangle: 0, yanchor: "bottom" },
      })),
    },
  };
}

import type { Dash, Data } from "plotly.js-basic-dist-min";
import type { Comparisons } from "@/api/comparisons";
import type { Catalog } from "@/api/types";
import type { Chart } from "@/components/plot";
import { describeSchemeOnCurve, nameOf, schemeColour } from "@/lib/catalog";
import {
  axisScale,
  costAxis,
  curveSymbol,
  errorBars,
  labelWithMarks,
  LEGEND,
  legendEntry,
  markLegendEntries,
  NEUTRAL_COLOUR,
  pointStyle,
  schemeLegendEntries,
  symbolLegendEntry,
} from "@/lib/charts";
import { costInGoalUnit, describeCost } from "@/lib/cost";
import { formatInteger, toMs } from "@/lib/format-number";
import { escapeForPlotly } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";

const DASHES: Dash[] = ["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"];
const ESTIMATE_SYMBOLS = { interpolated: "x-open", extrapolated: "cross-open" };

export function scalingChart(
  catalog: Catalog,
  answer: Comparisons["scaling"],
  log: boolean,
): Chart {
  const { series, question, size_field: field } = answer;
  const dashOf = (curve: string) => DASHES[question.curves.indexOf(curve) % DASHES.length];
  const traces = series.flatMap(({ scheme, name, curve, points, estimates }): Data[] => {
    const color = schemeColour(catalog, scheme);
    const title = describeSchemeOnCurve(catalog, { name, curve });
    const trace = (subset: typeof points | typeof estimates) => ({
      type: "scatter" as const,
      showlegend: false,
      x: subset.map(({ size }) => size),
      y: subset.map(costInGoalUnit),
      hoverinfo: "text" as const,
      hovertext: subset.map((each) =>
        labelWithMarks(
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
        ...trace(points),
        mode: "text+lines+markers",
        line: { color, dash: dashOf(curve), width: 1.75 },
        ...pointStyle(
          color,
          points.map((point) => ({
            shape: curveSymbol(question.curves, curve),
            marks: marksOf(point),
          })),
        ),
        // A band has no width at a single size.
        ...(points.length === 1 && { error_y: { ...errorBars(points), color } }),
      },
      {
        ...trace(estimates),
        mode: "markers",
        marker: { color, size: 9, symbol: estimates.map(({ method }) => ESTIMATE_SYMBOLS[method]) },
      },
    ];
  });
  const methods = new Set(series.flatMap(({ estimates }) => estimates.map(({ method }) => method)));
  const costs = series.flatMap(({ points, estimates }) => [...points, ...estimates]);
  const crossing = { color: NEUTRAL_COLOUR, dash: "dot", width: 1 } as const;
  return {
    data: [
      ...traces,
      ...schemeLegendEntries(catalog, series, answer.missing),
      ...[...new Set(series.map(({ curve }) => curve))].map((curve) =>
        legendEntry(nameOf(catalog.curves, curve), {
          mode: "lines+markers",
          marker: { size: 8, symbol: curveSymbol(question.curves, curve) },
          line: { color: NEUTRAL_COLOUR, dash: dashOf(curve) },
        }),
      ),
      ...markLegendEntries(marksOf(...costs)),
      ...[...methods].map((method) => symbolLegendEntry(method, ESTIMATE_SYMBOLS[method])),
      ...(answer.crossovers.length
        ? [legendEntry("crossover, interpolated", { mode: "lines", line: crossing })]
        : []),
    ],
    layout: {
      ...LEGEND,
      height: 520 + 8 * new Set(series.map(({ scheme }) => scheme)).size,
      xaxis: {
        title: { text: escapeForPlotly(`Number of ${field}`) },
        ...axisScale(log ? answer.sizes : undefined),
        ...(log && { tickmode: "array", tickvals: answer.sizes }),
      },
      yaxis: costAxis(question.goal, answer.conditions.source, log ? costs : undefined),
      shapes: answer.crossovers.map(({ size }, index) => ({
        type: "line",
        x0: size,
        x1: size,
        yref: "paper",
        y0: 0,
        // Staggered, since crossovers are often close together.
        y1: 1 - 0.05 * (index % 4),
        line: crossing,
        label: { text: String(index + 1), textposition: "end", textangle: 0, yanchor: "bottom" },
      })),
    },
  };
}

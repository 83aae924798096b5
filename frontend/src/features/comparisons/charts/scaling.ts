import type { Dash, Data, Shape } from "plotly.js-basic-dist-min";
import type { Comparisons } from "@/api/comparisons";
import type { Catalog } from "@/api/types";
import type { Chart } from "@/components/plot";
import { describeSchemeOnCurve, nameOf, schemeColour } from "@/lib/catalog";
import {
  costAxis,
  costScale,
  COUNT_TICKS,
  curveSymbol,
  errorBars,
  labelWithMarks,
  LEGEND,
  legendEntry,
  markLegendEntries,
  missingLegendEntries,
  NEUTRAL_COLOUR,
  noiseSigns,
  pointStyle,
  type Scale,
  scaleOf,
  symbolLegendEntry,
} from "@/lib/charts";
import { costInGoalUnit, describeCost } from "@/lib/cost";
import { toMs } from "@/lib/format-number";
import { escapeForPlotly } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { describeCount, whatItCounts } from "@/lib/workloads";
import { directLabels, narrowOnlyHeight } from "./direct-labels";

const DASHES: Dash[] = ["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"];
const ESTIMATE_SYMBOLS = { interpolated: "x-open", extrapolated: "cross-open" };
// As a share of the axis: so much fits a tick's label on a phone.
const LEAST_TICK_GAP = 0.2;

/** Picks the sizes that get a tick: the largest, and those that leave room for each other. */
function sizeTicks(sizes: number[], { position }: Scale) {
  const ticks: number[] = [];
  for (const size of [...sizes].reverse())
    if (!ticks[0] || position(ticks[0]) - position(size) >= LEAST_TICK_GAP) ticks.unshift(size);
  return ticks;
}

/** Lists the crossovers at which the lead changes. The chart numbers them in this order. */
export const changesOfLead = ({ crossovers }: Comparisons["scaling"]) =>
  crossovers.filter((each) => !each.behind_the_lead).sort((one, other) => one.size - other.size);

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
          `${title}, ${describeCount(each.size, field)}, ${describeCost(each)}`,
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
        mode: "text+markers",
        ...noiseSigns(estimates.map(({ noisy }) => noisy)),
        marker: { color, size: 9, symbol: estimates.map(({ method }) => ESTIMATE_SYMBOLS[method]) },
      },
    ];
  });
  const methods = new Set(series.flatMap(({ estimates }) => estimates.map(({ method }) => method)));
  const costs = series.flatMap(({ points, estimates }) => [...points, ...estimates]);
  const crossing = { color: NEUTRAL_COLOUR, dash: "dot", width: 1 } as const;
  const changes = changesOfLead(answer);
  // The plain policy has 0 negated attributes, which no log axis can show.
  const [x, y] = [scaleOf(answer.sizes, log && !answer.sizes.includes(0)), costScale(costs, log)];
  const ends = series.flatMap(({ scheme, name, points, estimates }) =>
    [...points, ...estimates]
      .sort((one, other) => one.size - other.size)
      .slice(-1)
      .map((end) => ({
        scheme,
        name,
        x: x.position(end.size),
        y: y.position(costInGoalUnit(end)),
      })),
  );
  const curves = [...new Set(series.map(({ curve }) => curve))];
  const legend = [
    ...curves.map((curve) =>
      legendEntry(nameOf(catalog.curves, curve), {
        mode: "lines+markers",
        marker: { size: 8, symbol: curveSymbol(question.curves, curve) },
        line: { color: NEUTRAL_COLOUR, dash: dashOf(curve) },
      }),
    ),
    ...markLegendEntries(marksOf(...costs, ...changes)),
    ...[...methods].map((method) => symbolLegendEntry(method, ESTIMATE_SYMBOLS[method])),
    ...(changes.length
      ? [
          legendEntry(changes.some(({ method }) => method) ? "crossover, estimated" : "crossover", {
            mode: "lines",
            line: crossing,
          }),
        ]
      : []),
    ...missingLegendEntries(answer.missing),
  ];
  const labels = directLabels(catalog, ends, legend.length);
  return {
    data: [...traces, ...legend],
    narrowOnlyHeight: narrowOnlyHeight(legend.length),
    layout: {
      ...LEGEND,
      ...labels,
      xaxis: {
        ...labels.xaxis,
        title: { text: escapeForPlotly(`Number of ${whatItCounts(field)}`), standoff: 8 },
        ...x.axis,
        tickformat: COUNT_TICKS,
        tickmode: "array",
        tickvals: sizeTicks(answer.sizes, x),
      },
      yaxis: costAxis(question.goal, answer.conditions.source, y),
      shapes: [
        ...labels.shapes,
        ...changes.map(({ size, noisy }, index): Partial<Shape> => ({
          type: "line",
          x0: size,
          x1: size,
          yref: "paper",
          y0: 0,
          // Staggered, since crossovers are often close together.
          y1: 1 - 0.06 * (index % 4),
          line: crossing,
          label: {
            text: `${index + 1}${noisy ? " ~" : ""}`,
            textposition: "end",
            textangle: 0,
            yanchor: "bottom",
          },
        })),
      ],
    },
  };
}

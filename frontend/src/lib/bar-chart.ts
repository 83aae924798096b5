import type { Data } from "plotly.js-basic-dist-min";
import type { Cost, Goal } from "@/api/comparisons";
import type { Chart } from "@/components/plot";
import { costAxis, errorBars, LEGEND, NEUTRAL_COLOUR } from "./charts";
import { costInGoalUnit, describeCost } from "./cost";
import { escapeForPlotly } from "./format-text";
import type { Mark } from "./marks";

export interface Bar {
  name: string;
  detail?: string;
  colour: string;
  cost: Cost | null;
  /** What comes with the cost and is not ranked. */
  beside?: Cost | null;
  marks: Mark[];
}

const label = ({ name, detail, marks }: Bar) =>
  [name, detail ?? "", marks.join(", ")]
    .map(
      (line, index) =>
        line &&
        (index
          ? `<span style="font-size:11px">${escapeForPlotly(line)}</span>`
          : escapeForPlotly(line)),
    )
    .filter(Boolean)
    .join("<br>");

/** Continues each bar, hatched, by what comes with its cost. */
const besideTrace = (bars: Bar[], name: string): Data => ({
  type: "bar",
  orientation: "h",
  name: escapeForPlotly(`${name}, not ranked`),
  x: bars.map(({ beside }) => (beside ? costInGoalUnit(beside) : null)),
  y: bars.map((_, index) => index),
  text: bars.map(({ beside }) => (beside?.noisy ? "noisy" : "")),
  textposition: "outside",
  marker: {
    color: NEUTRAL_COLOUR,
    pattern: { shape: "/", size: 6 },
    line: { color: NEUTRAL_COLOUR, width: 1 },
  },
  // Plotly's types lack `base`.
  ...{ base: bars.map(({ cost }) => (cost ? costInGoalUnit(cost) : 0)) },
});

/** `companion` names what the bars have `beside` their costs. */
export function barChart(bars: Bar[], goal: Goal, source: string, companion = ""): Chart {
  const hatched = bars.some(({ beside }) => beside);
  const positions = bars.map((_, index) => index);
  const costs = bars.map(({ cost }) => cost);
  const rowHeight = bars.some(({ detail, marks }) => detail && marks.length) ? 56 : 42;
  return {
    data: [
      // It comes first, so that it covers no error bar.
      ...(hatched ? [besideTrace(bars, companion)] : []),
      {
        showlegend: false,
        type: "bar",
        orientation: "h",
        x: costs.map((cost) => cost && costInGoalUnit(cost)),
        y: positions,
        marker: { color: bars.map(({ colour }) => colour) },
        error_x: errorBars(costs),
        hoverinfo: "text",
        hovertext: bars.map(({ name, cost }) =>
          cost ? escapeForPlotly(`${name}: ${describeCost(cost)}`) : "",
        ),
      },
    ],
    layout: {
      ...(hatched && { ...LEGEND, legend: { ...LEGEND.legend, y: 1 }, barmode: "overlay" }),
      height: (hatched ? 90 : 60) + rowHeight * bars.length,
      bargap: 0.4,
      xaxis: costAxis(goal, source),
      yaxis: {
        range: [bars.length - 0.5, -0.5],
        tickvals: positions,
        ticktext: bars.map(label),
        ticks: "outside",
        tickcolor: "rgba(0,0,0,0)",
        showgrid: false,
        zeroline: false,
      },
    },
  };
}

import type { Cost, Goal } from "@/api/comparisons";
import type { Chart } from "@/components/plot";
import { costAxis, errorBars } from "./charts";
import { costInGoalUnit, describeCost } from "./cost";
import { escapeForPlotly } from "./format-text";
import type { Mark } from "./marks";

export interface Bar {
  name: string;
  detail?: string;
  colour: string;
  cost: Cost | null;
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

export function barChart(bars: Bar[], goal: Goal, source: string): Chart {
  const positions = bars.map((_, index) => index);
  const costs = bars.map(({ cost }) => cost);
  const rowHeight = bars.some(({ detail, marks }) => detail && marks.length) ? 56 : 42;
  return {
    data: [
      {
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
      height: 60 + rowHeight * bars.length,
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

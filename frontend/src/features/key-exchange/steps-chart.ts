import type { Data } from "plotly.js-basic-dist-min";
import type { Chart } from "@/components/plot";
import { labelWithMarks, LEGEND, NEUTRAL_COLOUR } from "@/lib/charts";
import { describeCost } from "@/lib/cost";
import { formatMs, toMs } from "@/lib/format-number";
import { escapeForPlotly, formatId } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { type Exchanges, type Party, PHASES, totalOf } from "./api/get-exchanges";

// From Paul Tol's muted palette, so that no step has the colour of a scheme.
// The other steps only copy and hash a few bytes, and are too thin to tell apart.
const COLOURS: Record<string, string> = {
  garble: "#88ccee",
  translate: "#ddcc77",
  verify: "#aa4499",
  encrypt: "#44aa99",
  unlink: "#ddcc77",
  decrypt: "#44aa99",
  evaluate: "#88ccee",
  check_opening: "#aa4499",
  check_garbling: "#cc6677",
};
// Room for the total beside the longest bar.
const HEADROOM = 1.18;

/**
 * Charts one party's steps, as an offline and an online bar per scheme. Both parties share a scale.
 */
export function stepsChart({ rows, conditions }: Exchanges, party: Party): Chart {
  const bars = rows.flatMap((row, index) =>
    PHASES.map((phase, line) => ({
      row,
      phase,
      y: 2.5 * index + line,
      total: totalOf(row, party, phase),
    })),
  );
  const steps = rows[0]!.steps.filter((step) => step.party === party);
  const data = steps.map(({ id, name, phase }): Data => {
    const costs = rows.map((row) => row.steps.find((step) => step.id === id)!);
    return {
      type: "bar",
      orientation: "h",
      name: escapeForPlotly(name),
      showlegend: id in COLOURS,
      x: costs.map((cost) => toMs(cost.time_ns ?? 0)),
      y: bars.filter((bar) => bar.phase === phase).map(({ y }) => y),
      width: 0.8,
      marker: { color: COLOURS[id] ?? NEUTRAL_COLOUR },
      hoverinfo: "text",
      hovertext: costs.map((cost) => escapeForPlotly(`${name}: ${describeCost(cost)}`)),
    };
  });
  const longest = Math.max(
    ...rows.flatMap((row) => row.totals.map((each) => (each.phase ? (each.time_ns ?? 0) : 0))),
  );
  const source = conditions.source === "measured" ? "" : `, ${conditions.source}`;
  return {
    data,
    layout: {
      ...LEGEND,
      legend: { ...LEGEND.legend, traceorder: "normal", y: 1.02 },
      height: 96 + 64 * rows.length,
      barmode: "stack",
      xaxis: {
        title: { text: `${formatId(party)} (ms)${source}`, standoff: 8 },
        range: [0, toMs(longest) * HEADROOM],
        exponentformat: "none",
      },
      yaxis: {
        range: [bars.at(-1)!.y + 0.7, -0.7],
        tickvals: bars.map(({ y }) => y),
        ticktext: bars.map(({ row, phase }) => escapeForPlotly(`${row.name}, ${phase}`)),
        ticks: "outside",
        tickcolor: "rgba(0,0,0,0)",
        showgrid: false,
        zeroline: false,
      },
      annotations: bars.map(({ y, total }) => ({
        x: toMs(total.time_ns ?? 0),
        y,
        text: labelWithMarks(formatMs(total.time_ns ?? 0), marksOf(total)),
        xanchor: "left",
        showarrow: false,
      })),
    },
  };
}

/** What the charts share. Every mark is drawn in the chart itself, so that an export keeps it. */
import type { Data, ErrorBar, Layout, LayoutAxis, PlotData } from "plotly.js-basic-dist-min";
import type { Cost, Goal, Missing } from "@/api/comparisons";
import type { Catalog } from "@/api/types";
import { schemeColour } from "./catalog";
import { costInGoalUnit, quantityLabel } from "./cost";
import { toMs } from "./format-number";
import { escapeForPlotly } from "./format-text";
import type { Mark } from "./marks";

export const NEUTRAL_COLOUR = "#8c8c8c";

export const LEGEND: Partial<Layout> = {
  showlegend: true,
  legend: {
    orientation: "h",
    x: 0,
    y: 1.06,
    yanchor: "bottom",
    itemclick: false,
    itemdoubleclick: false,
  },
};

/**
 * Returns a log scale that spans `logRange`, or a linear one without it. Plotly's types lack
 * `minorloglabels`, without which 20 is labelled "2".
 */
export function axisScale(logRange?: number[]): Partial<LayoutAxis> & { minorloglabels?: string } {
  if (!logRange) return { rangemode: "tozero" };
  // Over a decade or more, ticks at every digit would collide, and over four even those at 2 and 5.
  const decades = Math.log10(Math.max(...logRange) / Math.min(...logRange));
  const ticks = decades >= 1 && { dtick: decades > 4 ? 1 : "D2" };
  return { type: "log", minorloglabels: "complete", ...ticks };
}

/** Returns the axis for a goal's costs. It is logarithmic if `logRange` gives the costs to span. */
export function costAxis(goal: Goal, source: string, logRange?: Cost[]): Partial<LayoutAxis> {
  const text = escapeForPlotly(quantityLabel(goal) + (source === "measured" ? "" : `, ${source}`));
  // Weights get a line of their own, or a narrow chart would cut them off.
  return {
    title: { text: text.replace(": ", ":<br>"), standoff: 8 },
    exponentformat: "none",
    ...axisScale(logRange?.map(costInGoalUnit)),
  };
}

export function errorBars(costs: (Cost | null)[]): ErrorBar {
  const reach = (end: 0 | 1) =>
    costs.map((cost) =>
      cost?.interval_ns ? toMs(Math.abs(cost.interval_ns[end] - cost.time_ns!)) : 0,
    );
  const visible = costs.some((cost) => cost?.interval_ns);
  return { type: "data", symmetric: false, visible, arrayminus: reach(0), array: reach(1) };
}

/** Appends the marks to a label, and escapes it for Plotly. */
export const labelWithMarks = (text: string, marks: Mark[]) =>
  escapeForPlotly(marks.length ? `${text} [${marks.join(", ")}]` : text);

const SHAPES = ["circle", "triangle-up", "diamond", "pentagon", "star", "triangle-down"];

export const curveSymbol = (curves: string[], curve: string) =>
  SHAPES[curves.indexOf(curve) % SHAPES.length]!;

/** Styles points: the shape shows the curve, hollow means incomplete, and a tilde means noisy. */
export const pointStyle = (color: string, points: { shape: string; marks: Mark[] }[]) => ({
  marker: {
    color,
    size: 8,
    line: { color, width: 1.5 },
    symbol: points.map(({ shape, marks }) =>
      marks.includes("incomplete") ? `${shape}-open` : shape,
    ),
  },
  text: points.map(({ marks }) => (marks.includes("noisy") ? "~" : "")),
  textposition: "top right" as const,
  textfont: { color },
});

/** Makes a trace that draws nothing and only adds an entry to the legend. */
export const legendEntry = (name: string, look: Partial<PlotData>): Data => ({
  type: "scatter",
  mode: "markers",
  x: [null],
  y: [null],
  name: escapeForPlotly(name),
  ...look,
});

export const symbolLegendEntry = (name: string, symbol: string) =>
  legendEntry(name, { marker: { color: NEUTRAL_COLOUR, size: 9, symbol } });

export function schemeLegendEntries(
  catalog: Catalog,
  drawn: { scheme: string; name: string }[],
  missing: Missing[],
) {
  const names = new Map(drawn.map(({ scheme, name }) => [scheme, name]));
  for (const { scheme, name } of missing) names.set(scheme, `${name} [missing]`);
  return [...names].map(([scheme, name]) =>
    legendEntry(name, {
      marker: { color: schemeColour(catalog, scheme), size: 11, symbol: "square" },
    }),
  );
}

export const markLegendEntries = (marks: Mark[]) => [
  ...(marks.includes("incomplete") ? [symbolLegendEntry("incomplete", "circle-open")] : []),
  ...(marks.includes("noisy")
    ? [legendEntry("~ noisy", { marker: { color: "rgba(0,0,0,0)" } })]
    : []),
];

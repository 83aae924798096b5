/** What the charts share. Every mark is drawn in the chart itself, so that an export keeps it. */
import type { Data, ErrorBar, Layout, LayoutAxis, PlotData } from "plotly.js-basic-dist-min";
import type { Cost, Goal, Missing } from "@/api/comparisons";
import type { Catalog } from "@/api/types";
import { schemeColour } from "./catalog";
import { quantityOf, valueOf } from "./cost";
import { plotlyText } from "./format";
import { toMs } from "./format-number";
import type { Mark } from "./marks";

export const NEUTRAL = "#8c8c8c";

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

/** Plotly's types lack `minorloglabels`, without which 20 is labelled "2". */
export function scaleOf(logOf?: number[]): Partial<LayoutAxis> & { minorloglabels?: string } {
  if (!logOf) return { rangemode: "tozero" };
  // Over a decade or more, ticks at every digit would collide, and over four even those at 2 and 5.
  const decades = Math.log10(Math.max(...logOf) / Math.min(...logOf));
  const ticks = decades >= 1 && { dtick: decades > 4 ? 1 : "D2" };
  return { type: "log", minorloglabels: "complete", ...ticks };
}

/** It is logarithmic if it is given the costs that it has to span. */
export function costAxis(goal: Goal, source: string, logOf?: Cost[]): Partial<LayoutAxis> {
  const text = plotlyText(quantityOf(goal) + (source === "measured" ? "" : `, ${source}`));
  // Weights get a line of their own, or a narrow chart would cut them off.
  return {
    title: { text: text.replace(": ", ":<br>"), standoff: 8 },
    exponentformat: "none",
    ...scaleOf(logOf?.map(valueOf)),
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

export const withMarks = (text: string, marks: Mark[]) =>
  plotlyText(marks.length ? `${text} [${marks.join(", ")}]` : text);

const SHAPES = ["circle", "triangle-up", "diamond", "pentagon", "star", "triangle-down"];

export const shapeOf = (curves: string[], curve: string) =>
  SHAPES[curves.indexOf(curve) % SHAPES.length]!;

/** A point's shape is its curve's. It is hollow if incomplete, and has a tilde if noisy. */
export const markers = (color: string, points: { shape: string; marks: Mark[] }[]) => ({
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

/** An entry of the legend that draws nothing. */
export const key = (name: string, look: Partial<PlotData>): Data => ({
  type: "scatter",
  mode: "markers",
  x: [null],
  y: [null],
  name: plotlyText(name),
  ...look,
});

export const symbolKey = (name: string, symbol: string) =>
  key(name, { marker: { color: NEUTRAL, size: 9, symbol } });

export function schemeKeys(
  catalog: Catalog,
  drawn: { scheme: string; name: string }[],
  missing: Missing[],
) {
  const names = new Map(drawn.map(({ scheme, name }) => [scheme, name]));
  for (const { scheme, name } of missing) names.set(scheme, `${name} [missing]`);
  return [...names].map(([scheme, name]) =>
    key(name, { marker: { color: schemeColour(catalog, scheme), size: 11, symbol: "square" } }),
  );
}

export const markKeys = (marks: Mark[]) => [
  ...(marks.includes("incomplete") ? [symbolKey("incomplete", "circle-open")] : []),
  ...(marks.includes("noisy") ? [key("~ noisy", { marker: { color: "rgba(0,0,0,0)" } })] : []),
];

/** Labels a chart's schemes in its right margin, in place of a legend. */
import type { Annotations, Shape } from "plotly.js-basic-dist-min";
import type { Catalog } from "@/api/types";
import { schemeColour } from "@/lib/catalog";
import { escapeForPlotly } from "@/lib/format-text";
import { groupBy } from "@/lib/group-by";

// In pixels.
const LINE_HEIGHT = 17;
const CHARACTER_WIDTH = 8;
const LEAST_DATA_HEIGHT = 240;
const AXIS_HEIGHT = 110;
/** On a phone, each entry of the legend has a row of its own. */
const LEGEND_ROW_HEIGHT = 21;
const WIDE_LEGEND_COLUMNS = 4;
/** The share of the width that the data gets. The lines to the labels bend in the rest. */
const DATA_WIDTH = 0.95;
/** Cuts a name into lines of at most 14 characters, between words where it can. */
const LINES = /\S.{0,13}(?=\s|$)|\S{14}/gu;

/** A point that its scheme's label leads to. `x` and `y` are positions on its scales. */
export interface Anchor {
  scheme: string;
  name: string;
  x: number;
  y: number;
}

/** Moves labels, given from the lowest up, apart and into 0 to 1. Returns their centres. */
export function spreadOut(labels: { centre: number; height: number }[]): number[] {
  // Labels that would touch form a stack, centred where its members want to be on average.
  const stacks: { bottom: number; height: number; members: typeof labels }[] = [];
  for (const label of labels) {
    let members = [label];
    for (;;) {
      let [height, wanted] = [0, 0];
      for (const member of members) {
        wanted += member.centre - member.height / 2 - height;
        height += member.height;
      }
      const bottom = Math.max(0, Math.min(wanted / members.length, 1 - height));
      const below = stacks.at(-1);
      if (!below || below.bottom + below.height <= bottom) {
        stacks.push({ bottom, height, members });
        break;
      }
      members = [...stacks.pop()!.members, ...members];
    }
  }
  return stacks.flatMap(({ bottom, members }) =>
    members.map(({ height }) => (bottom += height) - height / 2),
  );
}

/** Returns the part of a chart's height that its legend needs only on a phone. */
export const narrowOnlyHeight = (legendEntries: number) =>
  LEGEND_ROW_HEIGHT * (legendEntries - Math.floor(legendEntries / WIDE_LEGEND_COLUMNS));

/** Returns the parts of a layout that name each scheme once, with a line to each of its anchors. */
export function directLabels(catalog: Catalog, anchors: Anchor[], legendEntries: number) {
  const labels = groupBy(anchors, ({ scheme }) => scheme)
    .map((own) => ({
      anchors: own,
      colour: schemeColour(catalog, own[0].scheme),
      lines: own[0].name.match(LINES) ?? [""],
      centre: own.reduce((sum, { y }) => sum + y, 0) / own.length,
    }))
    .sort((one, other) => one.centre - other.centre);
  const lines = labels.flatMap((label) => label.lines);
  const dataHeight = Math.max(LEAST_DATA_HEIGHT, LINE_HEIGHT * lines.length);
  const share = LINE_HEIGHT / dataHeight;
  const centres = spreadOut(labels.map((each) => ({ ...each, height: share * each.lines.length })));
  const onPaper = { xref: "paper", yref: "paper" } as const;
  return {
    height: dataHeight + AXIS_HEIGHT + LEGEND_ROW_HEIGHT * legendEntries,
    margin: { r: CHARACTER_WIDTH * (3 + Math.max(0, ...lines.map(({ length }) => length))) },
    xaxis: { domain: [0, DATA_WIDTH] },
    annotations: labels.map(({ colour, lines }, index): Partial<Annotations> => ({
      ...onPaper,
      x: 1,
      y: centres[index],
      xanchor: "left",
      yanchor: "middle",
      align: "left",
      borderpad: 0,
      borderwidth: 0,
      showarrow: false,
      text: `<span style="color:${colour}">■</span> ${lines.map(escapeForPlotly).join("<br>")}`,
    })),
    shapes: labels.flatMap(({ anchors, colour }, index) =>
      anchors.map(({ x, y }): Partial<Shape> => ({
        ...onPaper,
        type: "path",
        path: `M${x * DATA_WIDTH},${y}L${DATA_WIDTH},${y}L1,${centres[index]}`,
        layer: "below",
        opacity: 0.5,
        line: { color: colour, width: 0.75 },
      })),
    ),
  };
}

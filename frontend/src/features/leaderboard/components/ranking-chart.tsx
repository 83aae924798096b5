import { useMemo } from "react";
import { type Figure, Plot } from "@/components/plot";
import { nameOf, schemeColour } from "@/lib/catalog";
import { formatInterval, formatTime, plotlyText, toMs } from "@/lib/format";
import type { BoardProps } from "./types";

function bars({ catalog, board: { rows } }: BoardProps): Figure {
  const places = rows.map((_, place) => place);
  return {
    data: [
      {
        type: "bar",
        orientation: "h",
        x: rows.map((row) => toMs(row.time_ns!)),
        y: places,
        marker: { color: rows.map((row) => schemeColour(catalog, row.scheme)) },
        error_x: {
          type: "data",
          symmetric: false,
          array: rows.map((row) => toMs(row.interval_ns![1]! - row.time_ns!)),
          arrayminus: rows.map((row) => toMs(row.time_ns! - row.interval_ns![0]!)),
        },
        hoverinfo: "text",
        hovertext: rows.map((row) =>
          plotlyText(
            `${row.name} on ${nameOf(catalog.curves, row.curve)}: ${formatTime(row.time_ns!)} (${formatInterval(row.interval_ns!)})`,
          ),
        ),
      },
    ],
    layout: {
      height: 70 + 40 * rows.length,
      bargap: 0.35,
      xaxis: {
        title: { text: "Time (ms) with 95 % interval" },
        rangemode: "tozero",
        exponentformat: "none",
      },
      yaxis: {
        autorange: "reversed",
        tickvals: places,
        ticktext: rows.map((row) => plotlyText(row.name)),
        ticks: "outside",
        tickcolor: "rgba(0,0,0,0)",
        showgrid: false,
        zeroline: false,
      },
    },
  };
}

export function RankingChart({ catalog, board }: BoardProps) {
  const figure = useMemo(() => bars({ catalog, board }), [catalog, board]);
  return <Plot figure={figure} label="Bar chart of the times in the table" />;
}

import { Alert, Skeleton, useComputedColorScheme } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import type { Data, Layout } from "plotly.js-basic-dist-min";
import { useEffect, useState } from "react";

type Plotly = typeof import("plotly.js-basic-dist-min");

export interface Figure {
  data: Data[];
  layout: Partial<Layout> & { height: number };
}

const INKS = {
  light: { text: "#212529", grid: "#dee2e6" },
  dark: { text: "#c9c9c9", grid: "#424242" },
};

function template(ink: (typeof INKS)["light"]): Layout["template"] {
  const axis = { gridcolor: ink.grid, zerolinecolor: ink.text, automargin: true, fixedrange: true };
  return {
    data: { bar: [{ error_x: { type: "data", array: [], color: ink.text, thickness: 1.5 } }] },
    layout: {
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      font: { color: ink.text, family: getComputedStyle(document.body).fontFamily, size: 13 },
      margin: { t: 4, r: 12, b: 44, l: 4 },
      xaxis: axis,
      yaxis: axis,
    },
  };
}

/** Text in `figure` must have been through `plotlyText`. */
export function Plot({ figure, label }: { figure: Figure; label: string }) {
  const [plotly, setPlotly] = useState<Plotly | "failed">();
  useEffect(() => {
    import("plotly.js-basic-dist-min").then(
      (module) => setPlotly(module.default),
      () => setPlotly("failed"),
    );
  }, []);
  if (plotly === "failed")
    return <Alert color="red">The chart did not load. Reload the page.</Alert>;
  if (!plotly) return <Skeleton height={figure.layout.height} />;
  return <Drawing plotly={plotly} figure={figure} label={label} />;
}

function Drawing({ plotly, figure, label }: { plotly: Plotly; figure: Figure; label: string }) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const ink = INKS[useComputedColorScheme()];
  const [element, setElement] = useState<HTMLDivElement | null>(null);
  useEffect(() => {
    if (!element || !width) return;
    // A copy, because Plotly writes the ranges that it works out into the layout it is given.
    const layout = { ...structuredClone(figure.layout), width, template: template(ink) };
    void plotly.react(element, figure.data, layout, { displayModeBar: false });
  }, [plotly, element, figure, width, ink]);
  useEffect(() => (element ? () => plotly.purge(element) : undefined), [plotly, element]);
  return (
    <div
      ref={ref}
      role="img"
      aria-label={label}
      style={{ height: figure.layout.height, overflow: "hidden" }}
    >
      <div ref={setElement} />
    </div>
  );
}

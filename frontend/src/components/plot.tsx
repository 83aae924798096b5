import { Alert, Button, Group, Skeleton, Text, useComputedColorScheme } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import type { Data, Layout } from "plotly.js-basic-dist-min";
import { type ReactNode, useEffect, useState } from "react";

type Plotly = typeof import("plotly.js-basic-dist-min");

/** A Plotly chart. "Figure" is kept for a measured value. */
export interface Chart {
  data: Data[];
  layout: Partial<Layout> & { height: number };
}

const THEME_COLOURS = {
  light: { text: "#212529", grid: "#dee2e6" },
  dark: { text: "#c9c9c9", grid: "#424242" },
};

function template(colours: (typeof THEME_COLOURS)["light"]): Layout["template"] {
  const axis = {
    gridcolor: colours.grid,
    zerolinecolor: colours.text,
    automargin: true,
    fixedrange: true,
  };
  return {
    data: { bar: [{ error_x: { type: "data", array: [], color: colours.text, thickness: 1.5 } }] },
    layout: {
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      font: { color: colours.text, family: getComputedStyle(document.body).fontFamily, size: 13 },
      margin: { t: 4, r: 12, b: 44, l: 4 },
      xaxis: axis,
      yaxis: axis,
    },
  };
}

// Plotly writes the ranges that it works out into the layout that it is given.
const layoutOf = (chart: Chart, colours: (typeof THEME_COLOURS)["light"]) => ({
  ...structuredClone(chart.layout),
  template: template(colours),
});

/** Saves a chart for print: dark on white and of one width, whatever the window and its theme. */
function download(plotly: Plotly, chart: Chart, filename: string, format: "svg" | "png") {
  const layout = {
    ...layoutOf(chart, THEME_COLOURS.light),
    paper_bgcolor: "#fff",
    font: { family: "Helvetica, Arial, sans-serif" },
  };
  const size = { width: 800, height: layout.height, scale: format === "png" ? 3 : 1 };
  void plotly.downloadImage({ data: chart.data, layout }, { filename, format, ...size });
}

interface Props {
  /** Its text must have been escaped with `escapeForPlotly`. */
  chart: Chart;
  label: string;
  /** The stem of the downloaded files' names. */
  name: string;
  /** Controls to stand beside the downloads. */
  children?: ReactNode;
}

export function Plot({ chart, label, name, children }: Props) {
  const [plotly, setPlotly] = useState<Plotly | "failed">();
  useEffect(() => {
    import("plotly.js-basic-dist-min").then(
      (module) => setPlotly(module.default),
      () => setPlotly("failed"),
    );
  }, []);
  if (plotly === "failed")
    return <Alert color="red">The chart did not load. Reload the page.</Alert>;
  if (!plotly) return <Skeleton height={chart.layout.height + 26} />;
  return (
    <div>
      <PlotCanvas plotly={plotly} chart={chart} label={label} />
      <Group role="group" aria-label={`Export: ${label}`} gap={6} justify="end">
        {children}
        <Text size="sm" c="dimmed">
          Chart as
        </Text>
        {(["svg", "png"] as const).map((format) => (
          <Button
            key={format}
            variant="default"
            size="compact-sm"
            onClick={() => download(plotly, chart, `pairbench-${name}`, format)}
          >
            {format.toUpperCase()}
          </Button>
        ))}
      </Group>
    </div>
  );
}

function PlotCanvas({ plotly, chart, label }: { plotly: Plotly; chart: Chart; label: string }) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const colours = THEME_COLOURS[useComputedColorScheme()];
  const [element, setElement] = useState<HTMLDivElement | null>(null);
  useEffect(() => {
    if (!element || !width) return;
    const layout = { ...layoutOf(chart, colours), width };
    void plotly.react(element, chart.data, layout, { displayModeBar: false });
  }, [plotly, element, chart, width, colours]);
  useEffect(() => (element ? () => plotly.purge(element) : undefined), [plotly, element]);
  return (
    <div
      ref={ref}
      role="img"
      aria-label={label}
      style={{ height: chart.layout.height, overflow: "hidden" }}
    >
      <div ref={setElement} />
    </div>
  );
}

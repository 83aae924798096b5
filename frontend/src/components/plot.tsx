import { Alert, Button, Group, Skeleton, Text, useComputedColorScheme } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import type { Data, Layout } from "plotly.js-basic-dist-min";
import { type ReactNode, useEffect, useState } from "react";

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

// Plotly writes the ranges that it works out into the layout that it is given.
const layoutOf = (figure: Figure, ink: (typeof INKS)["light"]) => ({
  ...structuredClone(figure.layout),
  template: template(ink),
});

/** For print: dark on white and of one width, whatever the window and its colours. */
function download(plotly: Plotly, figure: Figure, filename: string, format: "svg" | "png") {
  const layout = {
    ...layoutOf(figure, INKS.light),
    paper_bgcolor: "#fff",
    font: { family: "Helvetica, Arial, sans-serif" },
  };
  const size = { width: 800, height: layout.height, scale: format === "png" ? 3 : 1 };
  void plotly.downloadImage({ data: figure.data, layout }, { filename, format, ...size });
}

interface Props {
  /** Its text must have been through `plotlyText`. */
  figure: Figure;
  label: string;
  /** Of the downloads. */
  name: string;
  /** Controls to stand beside the downloads. */
  children?: ReactNode;
}

export function Plot({ figure, label, name, children }: Props) {
  const [plotly, setPlotly] = useState<Plotly | "failed">();
  useEffect(() => {
    import("plotly.js-basic-dist-min").then(
      (module) => setPlotly(module.default),
      () => setPlotly("failed"),
    );
  }, []);
  if (plotly === "failed")
    return <Alert color="red">The chart did not load. Reload the page.</Alert>;
  if (!plotly) return <Skeleton height={figure.layout.height + 26} />;
  return (
    <div>
      <Drawing plotly={plotly} figure={figure} label={label} />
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
            onClick={() => download(plotly, figure, `pairbench-${name}`, format)}
          >
            {format.toUpperCase()}
          </Button>
        ))}
      </Group>
    </div>
  );
}

function Drawing({ plotly, figure, label }: { plotly: Plotly; figure: Figure; label: string }) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const ink = INKS[useComputedColorScheme()];
  const [element, setElement] = useState<HTMLDivElement | null>(null);
  useEffect(() => {
    if (!element || !width) return;
    const layout = { ...layoutOf(figure, ink), width };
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

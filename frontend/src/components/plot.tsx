import { Alert, Button, Group, Skeleton, Text, useComputedColorScheme } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import type { Data, Layout } from "plotly.js-basic-dist-min";
import { type ReactNode, useEffect, useState } from "react";
import { onSingleClick } from "@/lib/clicks";
import { escapeForPlotly } from "@/lib/format-text";

type Plotly = typeof import("plotly.js-basic-dist-min");

const loadPlotly = async () => (await import("plotly.js-basic-dist-min")).default;

/** A Plotly chart. "Figure" is kept for a measured value. */
export interface Chart {
  data: Data[];
  layout: Partial<Layout> & { height: number };
  /** How much lower it is drawn where there is width enough. */
  narrowOnlyHeight?: number;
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
    // As in the tables: no exponent, and no separator in a time.
    tickformat: "~f",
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

/** Takes out of an SVG what differs from one drawing of a chart to the next. */
function reproducible(svg: string, name: string) {
  // Plotly puts one random string into every id.
  const [, random] = / id="defs-(\w+)"/.exec(svg) ?? [];
  return (
    svg
      .replace(new RegExp(`(?<=(?: id="|url\\(['"]?#)[a-z-]*)${random}`, "g"), name)
      // A browser lists `style` among the attributes from when it was first read. It goes last.
      .replace(/( style="[^"]*")((?: [\w:-]+="[^"]*")+)(?=\/?>)/g, "$2$1")
  );
}

// In pixels.
const LEAST_WIDE = 700;
const AXIS_HEIGHT = 76;
const FOOTNOTE_LINE_HEIGHT = 15;
/** Cuts a footnote into lines that fit a saved chart, between words where it can. */
const FOOTNOTE_LINES = /\S.{0,119}(?=\s|$)|\S{120}/gu;

/** Makes room under a chart, and writes the footnotes there. */
function withFootnotes(chart: Chart, footnotes: string[]): Chart {
  const lines = footnotes.flatMap((text) => text.match(FOOTNOTE_LINES) ?? []);
  if (!lines.length) return chart;
  const room = FOOTNOTE_LINE_HEIGHT * lines.length;
  const height = chart.layout.height + room + 24;
  const layout: Chart["layout"] = {
    ...chart.layout,
    height,
    margin: { ...chart.layout.margin, b: AXIS_HEIGHT + room },
    // Only a title can be placed by the image's edges, whatever room the axes' labels take.
    title: {
      text: lines.map(escapeForPlotly).join("<br>"),
      font: { size: 11 },
      x: 0.01,
      xanchor: "left",
      y: room / height,
      yanchor: "top",
    },
  };
  return { ...chart, layout };
}

/** Saves a chart for print: dark on white and of one width, whatever the window and its theme. */
async function download(chart: Chart, name: string, format: "svg" | "png") {
  const plotly = await loadPlotly();
  const layout = {
    ...layoutOf(chart, THEME_COLOURS.light),
    paper_bgcolor: "#fff",
    font: { family: "Helvetica, Arial, sans-serif" },
  };
  // A trace without a `uid` would get a random one.
  const data = chart.data.map((trace, index) => ({ ...trace, uid: String(index) }));
  const size = { width: 800, height: layout.height, scale: format === "png" ? 3 : 1 };
  let href = await plotly.toImage({ data, layout }, { format, ...size });
  if (format === "svg") {
    const svg = decodeURIComponent(href.slice(href.indexOf(",") + 1));
    href = `data:image/svg+xml,${encodeURIComponent(reproducible(svg, name))}`;
  }
  const link = { href, download: `pairbench-${name}.${format}` };
  Object.assign(document.createElement("a"), link).click();
}

interface Props {
  /** Its text must have been escaped with `escapeForPlotly`. */
  chart: Chart;
  label: string;
  /** The stem of the downloaded files' names. */
  name: string;
  /** What the page says beside the chart, and a saved chart must say itself. Plain text. */
  footnotes?: string[];
  /** Controls to stand beside the downloads. */
  children?: ReactNode;
}

const NOT_LOADED = <Alert color="red">The chart did not load. Reload the page.</Alert>;

export function Plot(props: Props) {
  const [plotly, setPlotly] = useState<Plotly | "failed">();
  useEffect(() => {
    loadPlotly().then(setPlotly, () => setPlotly("failed"));
  }, []);
  if (plotly === "failed") return NOT_LOADED;
  if (!plotly) return <Skeleton height={props.chart.layout.height + 26} />;
  return (
    <div>
      <PlotCanvas plotly={plotly} chart={props.chart} label={props.label} />
      <ChartDownloads {...props} />
    </div>
  );
}

/** Offers a chart as a file, without drawing it. Plotly is loaded only once one is asked for. */
export function ChartDownloads({ chart, label, name, footnotes = [], children }: Props) {
  const [failed, setFailed] = useState(false);
  if (failed) return NOT_LOADED;
  return (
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
          onClick={onSingleClick(
            () =>
              void download(withFootnotes(chart, footnotes), name, format).catch(() =>
                setFailed(true),
              ),
          )}
        >
          {format.toUpperCase()}
        </Button>
      ))}
    </Group>
  );
}

function PlotCanvas({ plotly, chart, label }: { plotly: Plotly; chart: Chart; label: string }) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const colours = THEME_COLOURS[useComputedColorScheme()];
  const [element, setElement] = useState<HTMLDivElement | null>(null);
  const height = chart.layout.height - (width < LEAST_WIDE ? 0 : (chart.narrowOnlyHeight ?? 0));
  useEffect(() => {
    if (!element || !width) return;
    const layout = { ...layoutOf(chart, colours), width, height };
    void plotly.react(element, chart.data, layout, { displayModeBar: false });
  }, [plotly, element, chart, width, height, colours]);
  useEffect(() => (element ? () => plotly.purge(element) : undefined), [plotly, element]);
  // Plotly draws at a fixed width, which would keep a table around it from ever shrinking.
  const frame = { height, overflow: "hidden", contain: "inline-size" };
  return (
    <div ref={ref} role="img" aria-label={label} style={frame}>
      <div ref={setElement} />
    </div>
  );
}

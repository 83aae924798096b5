import type { Provenance } from "@/api/comparisons";
import type { Chart } from "@/components/plot";
import { COUNT_TICKS, labelWithMarks, LEGEND, NEUTRAL_COLOUR } from "@/lib/charts";
import { toMs } from "@/lib/format-number";
import type { Mark } from "@/lib/marks";

type Distribution = NonNullable<Provenance["distribution"]>;

export function distributionChart(
  distribution: Distribution,
  colour: string,
  marks: Mark[],
): Chart {
  const edges = distribution.bin_edges_ns.map(toMs);
  const onAxis = (name: string, times: number[], symbol: string) => ({
    type: "scatter" as const,
    mode: "markers" as const,
    name,
    x: times.map(toMs),
    y: times.map(() => 0),
    cliponaxis: false,
    marker: { symbol, size: 12, color: NEUTRAL_COLOUR },
  });
  return {
    data: [
      {
        type: "bar",
        name: "samples",
        x: edges.slice(0, -1),
        y: distribution.bin_counts,
        offset: 0,
        width: edges[1]! - edges[0]!,
        marker: { color: `${colour}66`, line: { color: colour, width: 1 } },
      },
      onAxis("median of a round", distribution.round_medians_ns, "triangle-up"),
      onAxis("outlier", distribution.outliers_ns, "x"),
    ],
    layout: {
      ...LEGEND,
      height: 240,
      xaxis: { title: { text: labelWithMarks("Time at nominal speed (ms)", marks) } },
      yaxis: {
        title: { text: "Samples", standoff: 8 },
        tickformat: COUNT_TICKS,
        rangemode: "nonnegative",
      },
    },
  };
}

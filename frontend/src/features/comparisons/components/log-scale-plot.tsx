import { Switch } from "@mantine/core";
import type { ReactNode } from "react";
import { type Chart, Plot } from "@/components/plot";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";

interface Props {
  chart: (log: boolean) => Chart;
  label: string;
  name: string;
  footnotes: string[];
  /** Further switches. */
  children?: ReactNode;
}

/** A plot with a switch for log axes. They are the default, as costs span orders of magnitude. */
export function LogScalePlot({ chart, children, ...plot }: Props) {
  const { search, change } = useComparisonUrl();
  const log = search.get("axes") !== "linear";
  return (
    <Plot chart={chart(log)} {...plot}>
      {children}
      <Switch
        label="Log axes"
        mr="auto"
        checked={log}
        onChange={() => change({ axes: log ? "linear" : "" })}
      />
    </Plot>
  );
}

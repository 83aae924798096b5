import { Switch } from "@mantine/core";
import { type Figure, Plot } from "@/components/plot";
import { useAddress } from "@/features/comparisons/use-address";

interface Props {
  figure: (log: boolean) => Figure;
  label: string;
  name: string;
}

/** Costs span orders of magnitude, so the axes are logarithmic unless the address says otherwise. */
export function ScalablePlot({ figure, ...plot }: Props) {
  const { search, change } = useAddress();
  const log = search.get("axes") !== "linear";
  return (
    <Plot figure={figure(log)} {...plot}>
      <Switch
        label="Log axes"
        mr="auto"
        checked={log}
        onChange={() => change({ axes: log ? "linear" : "" })}
      />
    </Plot>
  );
}

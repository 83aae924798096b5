import { useTestbeds } from "@/api/list-testbeds";
import type { ListedTestbed } from "@/api/types";
import { Verdict } from "@/components/verdict";
import { formatPercent } from "@/lib/format-number";
import { formatList } from "@/lib/format-text";

function describeTestbeds(testbeds: ListedTestbed[]): string {
  const live = testbeds.filter((each) => each.live);
  if (!live.length)
    return testbeds.some(({ source }) => source === "measured")
      ? "No testbed measures now."
      : "This server has measured nothing yet.";
  const noise = live.flatMap(({ cpu_model, noisy_share }) =>
    noisy_share === null
      ? []
      : `Of ${live.length > 1 ? `the figures from ${cpu_model}` : "its figures"}, ${formatPercent(noisy_share)} are noisy.`,
  );
  return [
    `New figures come from ${formatList(live.map((each) => each.cpu_model))}.`,
    ...noise,
  ].join(" ");
}

/** Says where figures are measured now, and how noisy it is there. */
export function TestbedVerdict() {
  const testbeds = useTestbeds().data;
  return testbeds && <Verdict text={describeTestbeds(testbeds)} sweep={null} marks={[]} />;
}

import type { Testbed } from "@/api/comparisons";
import type { ListedTestbed } from "@/api/types";
import type { UrlParameters } from "./url-parameters";

/** Tells whether a testbed has lost its workers. An upload's testbed never had any. */
export const isRetired = ({ source, live }: ListedTestbed) => source === "measured" && !live;

/** Says why a testbed has retired, as in "workers on AMD EPYC now use another yardstick". */
export const describeRetirement = ({ cpu_model, successor_uses }: ListedTestbed) =>
  successor_uses
    ? `workers on ${cpu_model} now use ${successor_uses}`
    : `${cpu_model} has no worker now`;

/** Words whose a testbed's figures are, as in "self-reported by alice". */
export function describeSource({
  source,
  submitter,
}: {
  source?: string;
  submitter?: string | null;
}) {
  if (source === "shipped") return "from another machine";
  return submitter ? `${source} by ${submitter}` : source;
}

/** Names a machine with whose it is, since the reader's own may have the same CPU. */
export function describeMachine({
  cpu_model,
  source,
  submitter,
}: Pick<Testbed, "cpu_model" | "source" | "submitter">) {
  if (source === "shipped") return `the pairbench developers' ${cpu_model}`;
  return submitter ? `${submitter}'s ${cpu_model}` : cpu_model;
}

/** Makes a select's option. What tells testbeds apart comes first, as the end may be cut off. */
export function testbedOption(testbed: ListedTestbed) {
  const { id, cpu_model, source, submitter } = testbed;
  if (source === "shipped") return { value: id, label: `not yours: ${describeMachine(testbed)}` };
  const uploaded =
    source === "self-reported" && submitter ? `${submitter}, ${source}: ` : `${source}: `;
  const kind = isRetired(testbed) ? "retired: " : source === "measured" ? "" : uploaded;
  return { value: id, label: `${kind}${cpu_model} (${id.slice(0, 6)})` };
}

interface MeasuredOn {
  testbed: string | null;
  source: string;
}

/** Describes where figures were measured, for `HeldEqual`. */
export const describeProvenance = ({ source }: MeasuredOn, testbed?: Testbed | null) => [
  testbed && (source === "shipped" ? describeMachine(testbed) : `testbed ${testbed.cpu_model}`),
  source !== "measured" && describeSource({ source, submitter: testbed?.submitter }),
];

/**
 * Returns the testbed to write into the URL with a change of filter, where the API could otherwise
 * move to a similar one unnoticed. In other cases it stays open: naming it would hide a retired
 * testbed's earlier figures or, if these are earlier, their renewal on another testbed.
 */
export function pinnedTestbed(
  { testbed, source }: MeasuredOn,
  stale: boolean | undefined,
  testbeds: ListedTestbed[],
): UrlParameters {
  const similar = testbeds.filter((each) => each.source === source && !isRetired(each));
  return testbed && !stale && similar.length > 1 ? { testbed } : {};
}

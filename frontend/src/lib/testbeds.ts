import type { Testbed } from "@/api/comparisons";
import type { ListedTestbed } from "@/api/types";
import type { Choices } from "./address";

/** It has no worker now. An upload's testbed never had one, and is not retired. */
export const isRetired = ({ source, live }: ListedTestbed) => source === "measured" && !live;

/** For a picker. What tells two apart comes first, since a narrow picker cuts off the end. */
export function testbedOption(testbed: ListedTestbed) {
  const { id, cpu_model, source, submitter } = testbed;
  const uploaded = submitter ? `${submitter}, ${source}: ` : `${source}: `;
  const kind = isRetired(testbed) ? "retired: " : source === "measured" ? "" : uploaded;
  return { value: id, label: `${kind}${cpu_model} (${id.slice(0, 6)})` };
}

interface Place {
  testbed: string | null;
  revision: string | null;
  source: string;
}

/** Where and with what code figures were measured, for `HeldEqual`. */
export const describePlace = ({ source, revision }: Place, testbed?: Testbed | null) => [
  testbed && `testbed ${testbed.cpu_model}`,
  source !== "measured" && (testbed?.submitter ? `${source} by ${testbed.submitter}` : source),
  revision && `revision ${revision}`,
];

/**
 * The testbed to put into the address with a change of filter, so that the API does not move to its
 * like unnoticed. Otherwise it stays open: naming it would hide a retired testbed's earlier figures
 * or, if these are earlier, their renewal on another.
 */
export function pinnedTestbed(
  { testbed, source }: Omit<Place, "revision">,
  stale: boolean | undefined,
  testbeds: ListedTestbed[],
): Choices {
  const alike = testbeds.filter((each) => each.source === source && !isRetired(each));
  return testbed && !stale && alike.length > 1 ? { testbed } : {};
}

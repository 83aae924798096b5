/** Words the conditions that differ from the default, for a `Fold`. */
import type { ListedTestbed } from "@/api/types";
import type { Option } from "./options";
import { describeMachine } from "./testbeds";

const DEFAULT_ARITHMETIC = "tuned";

/** Stands in a select until the API has said which value it uses. */
export const THE_DEFAULT: Option = { value: "", label: "The default" };

export const describeChosenArithmetic = (arithmetic?: string) =>
  arithmetic && arithmetic !== DEFAULT_ARITHMETIC && `${arithmetic} arithmetic`;

export function describeChosenTestbed(search: URLSearchParams, testbeds: ListedTestbed[]) {
  const chosen = testbeds.find(({ id }) => id === search.get("testbed"));
  return chosen && `on ${describeMachine(chosen)}`;
}

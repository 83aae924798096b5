import { Text } from "@mantine/core";
import { useMatch } from "react-router";
import type { Goal } from "@/api/comparisons";
import type { Family } from "@/api/types";
import { TextLink } from "@/components/text-link";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import { withParameters } from "@/lib/url-parameters";
import { companionName } from "./ranking-table";

/** Says what comes with a goal's operations and is not counted, if anything does. */
export function notCounted(family: Family, goal: Goal): string[] {
  const name = goal.size_of ? "" : companionName(family, goal);
  return name ? [`${name} is not counted.`] : [];
}

/** Returns the URL parameters of the goal that counts it as well. */
function goalThatCounts(family: Family, { weights = {} }: Goal) {
  const counted = family.operations.flatMap(({ id, beside }) => {
    const weight = weights[id] ?? weights[beside ?? ""];
    return weight === undefined ? [] : [[id, weight] as const];
  });
  const named = family.goals.find(
    ({ weights = {} }) =>
      Object.keys(weights).length === counted.length &&
      counted.every(([id, weight]) => weights[id] === weight),
  );
  return named
    ? { goal: named.id, weights: "" }
    : { goal: "", weights: counted.map((each) => each.join("=")).join(",") };
}

/** Shows that sentence, with a link to the goal that counts it. A snapshot's goal is fixed. */
export function NotCounted({ family, goal }: { family: Family; goal: Goal }) {
  const { search } = useComparisonUrl();
  const fixed = useMatch("/snapshots/*");
  const [sentence] = notCounted(family, goal);
  if (!sentence) return null;
  return (
    <Text size="sm">
      {sentence}{" "}
      {!fixed && (
        <TextLink to={`?${withParameters(search, goalThatCounts(family, goal))}`}>
          Count it
        </TextLink>
      )}
    </Text>
  );
}

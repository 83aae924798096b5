import { Button, SimpleGrid, Stack } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { AvailableConditions, Comparison, ComparisonKind, Testbed } from "@/api/comparisons";
import { useComparison } from "@/api/get-comparison";
import { FamilyLinks } from "@/components/family-links";
import { MeasureTarget } from "@/components/measure-button";
import { QueryResult } from "@/components/query-result";
import type { ComparisonForm } from "@/features/comparisons/form";
import {
  allWorkloadFieldIds,
  conditionsOf,
  HEAD_TO_HEAD_PARAMETERS,
  pinnedConditions,
} from "@/features/comparisons/parameters";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { isWeighted } from "@/lib/cost";
import { pinnedTestbed } from "@/lib/testbeds";
import { clearedParameters, withParameters } from "@/lib/url-parameters";
import { Filters } from "./filters";
import { GoalPicker, WeightsForm } from "./goal-picker";
import { MoreFilters } from "./more-filters";

interface Props<A> {
  kind: ComparisonKind;
  query: UseQueryResult<A>;
  /** The controls that only this view has. */
  controls?: (form: ComparisonForm, answer: A) => ReactNode;
  children: (answer: A, testbed?: Testbed) => ReactNode;
}

/** Lays out a live comparison: its controls, and then its result. */
export function ComparisonLayout<A extends Comparison>(props: Props<A>) {
  const { search, family } = useComparisonUrl();
  const kept = { view: search.get("view") ?? "", family: family.id };
  const recoveryAction = (
    <Button
      component={Link}
      to={`?${withParameters(new URLSearchParams(), kept)}`}
      variant="default"
    >
      Reset the filters
    </Button>
  );
  return (
    <QueryResult query={props.query} what="the comparison" recoveryAction={recoveryAction}>
      {(answer) => <ControlsAndResult {...props} answer={answer} />}
    </QueryResult>
  );
}

/** Returns the conditions that have measurements. Other views fetch a leaderboard to learn them. */
function useAvailableConditions(answer: Comparison): AvailableConditions | undefined {
  const { family, testbed } = conditionsOf(answer);
  const own = "available" in answer ? (answer as Comparison & AvailableConditions) : undefined;
  const parameters = new URLSearchParams(testbed ? { family, testbed } : { family });
  const fetched = useComparison("leaderboard", own ? undefined : parameters);
  return own ?? fetched.data;
}

function ControlsAndResult<A extends Comparison>({
  kind,
  query,
  controls,
  children,
  answer,
}: Props<A> & { answer: A }) {
  const catalog = usePageCatalog();
  const { search, change } = useComparisonUrl();
  const offers = useAvailableConditions(answer);
  const conditions = conditionsOf(answer);
  const { goal } = answer.question;
  const waiting = query.isPlaceholderData;
  const measured = offers?.available.workloads.map(({ id }) => id) ?? [];
  // While a request is pending, `answer` is the previous one, and the URL is already pinned.
  const pins = waiting
    ? {}
    : {
        ...pinnedConditions(conditions, measured, allWorkloadFieldIds(catalog)),
        ...pinnedTestbed(conditions, answer.stale, offers?.testbeds ?? []),
      };
  const form: ComparisonForm = {
    kind,
    offers,
    family: familyOf(catalog, conditions.family),
    // Meanwhile the controls show the new choice, and the old figures keep their own labels.
    valueOf: (name, effectiveValue) =>
      waiting ? (search.get(name) ?? effectiveValue) : effectiveValue,
    choose: (choices) =>
      change({ ...clearedParameters(HEAD_TO_HEAD_PARAMETERS), ...choices }, pins),
  };
  const isLeaderboard = kind === "leaderboard";
  const hasGoal = kind !== "trade-offs";
  const picker = hasGoal && <GoalPicker form={form} goal={goal} asChips={isLeaderboard} />;
  return (
    <>
      <FamilyLinks
        catalog={catalog}
        current={form.family}
        kept={{ view: search.get("view") ?? "" }}
      />
      <Stack gap="xs">
        {isLeaderboard ? (
          picker
        ) : (
          <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xs">
            {picker}
            {controls?.(form, answer)}
          </SimpleGrid>
        )}
        {hasGoal && isWeighted(goal) && <WeightsForm form={form} goal={goal} />}
        <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs">
          <Filters form={form} answer={answer} />
        </SimpleGrid>
        <MoreFilters key={form.family.id} form={form} answer={answer} />
      </Stack>
      <Stack gap="sm" aria-busy={waiting}>
        <MeasureTarget conditions={conditions} stale={answer.stale} testbeds={offers?.testbeds}>
          {children(
            answer,
            offers?.testbeds.find(({ id }) => id === conditions.testbed),
          )}
        </MeasureTarget>
      </Stack>
    </>
  );
}

import { Button, SimpleGrid, Stack } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Comparison, Kind, Offers, Testbed } from "@/api/comparisons";
import { useComparison } from "@/api/get-comparison";
import { FamilyLinks } from "@/components/family-links";
import { Loaded } from "@/components/loaded";
import { MeasureOn } from "@/components/measure";
import { conditionsOf, pinned, SIDES, workloadFields } from "@/features/comparisons/choices";
import type { Form } from "@/features/comparisons/form";
import { useAddress } from "@/features/comparisons/use-address";
import { changed, cleared } from "@/lib/address";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { isWeighted } from "@/lib/cost";
import { pinnedTestbed } from "@/lib/testbeds";
import { Filters } from "./filters";
import { GoalPicker, Weights } from "./goal-picker";
import { MoreFilters } from "./more-filters";

interface Props<A> {
  kind: Kind;
  query: UseQueryResult<A>;
  /** The controls that only this view has. */
  controls?: (form: Form, answer: A) => ReactNode;
  children: (answer: A, testbed?: Testbed) => ReactNode;
}

/** A live comparison: its controls, and then its result. */
export function Workbench<A extends Comparison>(props: Props<A>) {
  const { search, family } = useAddress();
  const kept = { view: search.get("view") ?? "", family: family.id };
  const wayOut = (
    <Button component={Link} to={`?${changed(new URLSearchParams(), kept)}`} variant="default">
      Reset the filters
    </Button>
  );
  return (
    <Loaded query={props.query} what="the comparison" wayOut={wayOut}>
      {(answer) => <Answered {...props} answer={answer} />}
    </Loaded>
  );
}

/** Only a leaderboard says what else is measured, so the other views ask for one. */
function useOffers(answer: Comparison): Offers | undefined {
  const { family, testbed } = conditionsOf(answer);
  const own = "available" in answer ? (answer as Comparison & Offers) : undefined;
  const parameters = new URLSearchParams(testbed ? { family, testbed } : { family });
  const asked = useComparison("leaderboard", own ? undefined : parameters);
  return own ?? asked.data;
}

function Answered<A extends Comparison>({
  kind,
  query,
  controls,
  children,
  answer,
}: Props<A> & { answer: A }) {
  const catalog = usePageCatalog();
  const { search, change } = useAddress();
  const offers = useOffers(answer);
  const conditions = conditionsOf(answer);
  const { goal } = answer.question;
  const waiting = query.isPlaceholderData;
  const measured = offers?.available.workloads.map(({ id }) => id) ?? [];
  // While waiting, the answer is the one before, and the address is pinned already.
  const pins = waiting
    ? {}
    : {
        ...pinned(conditions, measured, workloadFields(catalog)),
        ...pinnedTestbed(conditions, answer.stale, offers?.testbeds ?? []),
      };
  const form: Form = {
    kind,
    offers,
    family: familyOf(catalog, conditions.family),
    // The figures keep their own labels meanwhile.
    valueOf: (name, used) => (waiting ? (search.get(name) ?? used) : used),
    choose: (choices) => change({ ...cleared(SIDES), ...choices }, pins),
  };
  const home = kind === "leaderboard";
  const hasGoal = kind !== "trade-offs";
  const picker = hasGoal && <GoalPicker form={form} goal={goal} spread={home} />;
  return (
    <>
      <FamilyLinks
        catalog={catalog}
        current={form.family}
        kept={{ view: search.get("view") ?? "" }}
      />
      <Stack gap="xs">
        {home ? (
          picker
        ) : (
          <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xs">
            {picker}
            {controls?.(form, answer)}
          </SimpleGrid>
        )}
        {hasGoal && isWeighted(goal) && <Weights form={form} goal={goal} />}
        <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs">
          <Filters form={form} answer={answer} />
        </SimpleGrid>
        <MoreFilters key={form.family.id} form={form} answer={answer} />
      </Stack>
      <Stack gap="sm" aria-busy={waiting}>
        <MeasureOn conditions={conditions} stale={answer.stale} testbeds={offers?.testbeds}>
          {children(
            answer,
            offers?.testbeds.find(({ id }) => id === conditions.testbed),
          )}
        </MeasureOn>
      </Stack>
    </>
  );
}

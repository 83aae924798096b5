import { Stack, Text } from "@mantine/core";
import { ApiCall } from "@/components/api-call";
import { Downloads } from "@/components/downloads";
import { EarlierNotice } from "@/components/earlier-notice";
import { HeldEqual } from "@/components/held-equal";
import { Loaded } from "@/components/loaded";
import { Notes } from "@/components/marks";
import { MeasureOn } from "@/components/measure";
import { Remarks } from "@/components/remarks";
import { Section } from "@/components/section";
import { TextLink } from "@/components/text-link";
import { Verdict } from "@/components/verdict";
import { useAdvice } from "@/features/advisor/api/get-advice";
import type { Advice, Guide, Scenario } from "@/features/advisor/types";
import { changed, type Choices, useChooser } from "@/lib/address";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { formatFields } from "@/lib/format";
import { formatInteger } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";
import { describePlace } from "@/lib/testbeds";
import { BreakEvenTable } from "./break-even-table";
import { FittingTable } from "./fitting-table";
import { NeedsForm, typedFields } from "./needs-form";
import { ScenarioLinks } from "./scenario-links";
import { StudyAdvice } from "./study-advice";
import { UnrankedList } from "./unranked-list";

/** What the API chose, for the fields that the address leaves open. */
const usedIn = ({ conditions: { workload, security }, question, share }: Advice): Choices => ({
  users: formatInteger(workload.users as number),
  // A round share stays right when the users are changed.
  recipients: share.includes(".") ? String(workload.recipients) : share,
  security,
  goal: question.goal.id,
});

export function Advisor({ guide }: { guide: Guide }) {
  const family = familyOf(usePageCatalog(), guide.family);
  const { search, choose } = useChooser();
  const scenario = guide.scenarios.find(({ id }) => id === search.get("scenario"));
  const parameters = changed(search, { scenario: "" });
  const query = useAdvice(String(parameters));
  const used = query.data && !query.isPlaceholderData ? usedIn(query.data) : {};
  const given = { ...used, ...Object.fromEntries(parameters) };
  return (
    <>
      <ScenarioLinks all={guide.scenarios} current={scenario} />
      <NeedsForm
        key={JSON.stringify(Object.entries(given).sort())}
        {...{ guide, family, given }}
        error={query.error}
        onAsk={choose}
      />
      {!typedFields(guide).includes(query.error?.field ?? "") && (
        <Loaded
          query={query}
          what="the advice"
          wayOut={<TextLink to="/advisor">Start afresh</TextLink>}
        >
          {(advice) => (
            <Stack gap="sm" aria-busy={query.isPlaceholderData}>
              <MeasureOn conditions={advice.conditions} stale={advice.stale}>
                <Answer {...{ guide, scenario, advice, parameters }} />
              </MeasureOn>
            </Stack>
          )}
        </Loaded>
      )}
    </>
  );
}

interface AnswerProps {
  guide: Guide;
  scenario?: Scenario;
  advice: Advice;
  parameters: URLSearchParams;
}

function Answer({ guide, scenario, advice, parameters }: AnswerProps) {
  const { conditions, question, rows, others, measured } = advice;
  const marks = marksOf(...rows, ...rows.flatMap((row) => Object.values(row.figures)), ...others);
  const series = changed(new URLSearchParams(), {
    recipients: advice.share,
    goal: question.goal.id,
    security: conditions.security,
    curve: parameters.get("curve") ?? "",
    arithmetic: conditions.arithmetic,
    // As asked, since the advice and this table may not be renewed together.
    testbed: parameters.get("testbed") ?? "",
    revision: parameters.get("revision") ?? "",
    current: parameters.get("current") ?? "",
    uses: String(question.uses ?? ""),
  });
  const sorted = (given: Choices) => String(Object.entries(given).sort());
  return (
    <>
      <EarlierNotice of={advice} source={conditions.source} />
      <Verdict text={advice.verdict} sweep={advice.completing_sweeps} marks={marks} />
      {measured.length > 0 && (
        <Text size="sm">
          The same question at a measured size:{" "}
          {measured.map(({ users, recipients }, place) => (
            <span key={place}>
              {place > 0 && " · "}
              <TextLink
                to={`?${changed(parameters, { scenario: scenario?.id ?? "", users: String(users), recipients: String(recipients) })}`}
              >
                {formatInteger(recipients)} of {formatInteger(users)}
              </TextLink>
            </span>
          ))}
        </Text>
      )}
      <HeldEqual
        held={[
          formatFields(conditions.workload),
          `security band ${conditions.security}`,
          `${conditions.arithmetic} arithmetic`,
          ...describePlace(conditions),
        ]}
      />
      {rows.length > 0 && (
        <Section title="What fits">
          <FittingTable advice={advice} />
          {rows
            .filter(({ rank }) => rank === 1)
            .map(({ scheme }) => (
              <Remarks key={scheme} scheme={scheme} named />
            ))}
        </Section>
      )}
      {scenario && (
        <StudyAdvice
          {...{ scenario, advice }}
          study={guide.study}
          altered={sorted(scenario.parameters) !== sorted(Object.fromEntries(parameters))}
        />
      )}
      {others.length > 0 && (
        <Section title={rows.length ? "Why not the others" : "Each scheme"}>
          <UnrankedList advice={advice} />
        </Section>
      )}
      <Notes notes={[advice.caption]} marks={marks} figures={rows} />
      <Downloads path="/advisor" parameters={parameters} name="advice" />
      <BreakEvenTable query={String(series)} />
      <ApiCall paths={[`/advisor?${parameters}`, `/break-even?${series}`]} />
    </>
  );
}

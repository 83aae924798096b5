import { Stack, Text } from "@mantine/core";
import { ApiCall } from "@/components/api-call";
import { EarlierNotice } from "@/components/earlier-notice";
import { ExportButtons } from "@/components/export-buttons";
import { HeldEqual } from "@/components/held-equal";
import { TableNotes } from "@/components/marks";
import { MeasureTarget } from "@/components/measure-button";
import { QueryResult } from "@/components/query-result";
import { SchemeRemarks } from "@/components/scheme-remarks";
import { Section } from "@/components/section";
import { TextLink } from "@/components/text-link";
import { Verdict } from "@/components/verdict";
import { useAdvice } from "@/features/advisor/api/get-advice";
import type { Advice, Guide, Scenario } from "@/features/advisor/types";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { formatInteger } from "@/lib/format-number";
import { formatFields } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { describeProvenance } from "@/lib/testbeds";
import { type UrlParameters, useUrlParameters, withParameters } from "@/lib/url-parameters";
import { BreakEvenTable } from "./break-even-table";
import { MatchingSchemesTable } from "./matching-schemes-table";
import { fieldsWithInlineErrors, RequirementsForm } from "./requirements-form";
import { ScenarioLinks } from "./scenario-links";
import { StudyAdvice } from "./study-advice";
import { UnrankedList } from "./unranked-list";

/** Returns the values that the API used, to fill the fields that the URL leaves open. */
const effectiveParameters = ({
  conditions: { workload, security },
  question,
  share,
}: Advice): UrlParameters => ({
  users: formatInteger(workload.users as number),
  // A round share stays right when the users are changed.
  recipients: share.includes(".") ? String(workload.recipients) : share,
  security,
  goal: question.goal.id,
});

export function Advisor({ guide }: { guide: Guide }) {
  const family = familyOf(usePageCatalog(), guide.family);
  const { search, choose } = useUrlParameters();
  const scenario = guide.scenarios.find(({ id }) => id === search.get("scenario"));
  const parameters = withParameters(search, { scenario: "" });
  const query = useAdvice(String(parameters));
  const effectiveValue =
    query.data && !query.isPlaceholderData ? effectiveParameters(query.data) : {};
  const given = { ...effectiveValue, ...Object.fromEntries(parameters) };
  return (
    <>
      <ScenarioLinks all={guide.scenarios} current={scenario} />
      <RequirementsForm
        key={JSON.stringify(Object.entries(given).sort())}
        {...{ guide, family, given }}
        error={query.error}
        onAsk={choose}
      />
      {!fieldsWithInlineErrors(guide).includes(query.error?.field ?? "") && (
        <QueryResult
          query={query}
          what="the advice"
          recoveryAction={<TextLink to="/advisor">Start afresh</TextLink>}
        >
          {(advice) => (
            <Stack gap="sm" aria-busy={query.isPlaceholderData}>
              <MeasureTarget conditions={advice.conditions} stale={advice.stale}>
                <AdviceResult {...{ guide, scenario, advice, parameters }} />
              </MeasureTarget>
            </Stack>
          )}
        </QueryResult>
      )}
    </>
  );
}

interface AdviceResultProps {
  guide: Guide;
  scenario?: Scenario;
  advice: Advice;
  parameters: URLSearchParams;
}

function AdviceResult({ guide, scenario, advice, parameters }: AdviceResultProps) {
  const { conditions, question, rows, others, measured } = advice;
  const marks = marksOf(...rows, ...rows.flatMap((row) => Object.values(row.figures)), ...others);
  const breakEvenParameters = withParameters(new URLSearchParams(), {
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
  const sorted = (given: UrlParameters) => String(Object.entries(given).sort());
  return (
    <>
      <EarlierNotice of={advice} source={conditions.source} />
      <Verdict text={advice.verdict} sweep={advice.completing_sweeps} marks={marks} />
      {measured.length > 0 && (
        <Text size="sm">
          The same question at a measured size:{" "}
          {measured.map(({ users, recipients }, index) => (
            <span key={index}>
              {index > 0 && " · "}
              <TextLink
                to={`?${withParameters(parameters, { scenario: scenario?.id ?? "", users: String(users), recipients: String(recipients) })}`}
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
          ...describeProvenance(conditions),
        ]}
      />
      {rows.length > 0 && (
        <Section title="What fits">
          <MatchingSchemesTable advice={advice} />
          {rows
            .filter(({ rank }) => rank === 1)
            .map(({ scheme }) => (
              <SchemeRemarks key={scheme} scheme={scheme} named />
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
      <TableNotes notes={[advice.caption]} marks={marks} figures={rows} />
      <ExportButtons path="/advisor" parameters={parameters} name="advice" />
      <BreakEvenTable query={String(breakEvenParameters)} />
      <ApiCall paths={[`/advisor?${parameters}`, `/break-even?${breakEvenParameters}`]} />
    </>
  );
}

import { Anchor, Text } from "@mantine/core";
import { Fragment } from "react";
import type { Family } from "@/api/types";
import { ApiCall } from "@/components/api-call";
import { EarlierNotice } from "@/components/earlier-notice";
import { ExportButtons } from "@/components/export-buttons";
import { Fold } from "@/components/fold";
import { HeldEqual } from "@/components/held-equal";
import { TableNotes } from "@/components/marks";
import { gapsOf, MeasureButton, MeasureTarget } from "@/components/measure-button";
import { Opener } from "@/components/opener";
import { OwnCodeNote } from "@/components/own-code-note";
import { QuestionResult } from "@/components/question-result";
import { RankedBars } from "@/components/ranked-bars";
import { SchemeRemarks } from "@/components/scheme-remarks";
import { Section } from "@/components/section";
import { Verdict } from "@/components/verdict";
import { useAdvice } from "@/features/advisor/api/get-advice";
import { describeBuild } from "@/features/advisor/describe-build";
import { scenarioIn } from "@/features/advisor/scenarios";
import type { Advice, Guide } from "@/features/advisor/types";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { formatInteger } from "@/lib/format-number";
import { formatFields } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { describeProvenance } from "@/lib/testbeds";
import { type UrlParameters, useUrlParameters, withParameters } from "@/lib/url-parameters";
import { useQuestion, useQuestionForm } from "@/lib/use-question-form";
import { BreakEvenTable } from "./break-even-table";
import { FiguresTable } from "./figures-table";
import { requirementFields, RequirementsForm } from "./requirements-form";
import { ScenarioButtons } from "./scenario-buttons";
import { StudyAdvice } from "./study-advice";
import { UnrankedList } from "./unranked-list";

export function Advisor({ guide }: { guide: Guide }) {
  const family = familyOf(usePageCatalog(), guide.family);
  const parameters = useQuestion("scenario", "own");
  const query = useAdvice(String(parameters));
  return (
    <>
      <ScenarioButtons guide={guide} />
      <RequirementsForm {...{ guide, family }} {...useQuestionForm(query)} />
      <QuestionResult query={query} what="the advice" fields={requirementFields(guide)}>
        {(advice) => (
          <MeasureTarget conditions={advice.conditions} stale={advice.stale}>
            <AdviceResult {...{ guide, family, advice, parameters }} />
          </MeasureTarget>
        )}
      </QuestionResult>
    </>
  );
}

interface AdviceResultProps {
  guide: Guide;
  family: Family;
  advice: Advice;
  parameters: URLSearchParams;
}

function AdviceResult({ guide, family, advice, parameters }: AdviceResultProps) {
  const catalog = usePageCatalog();
  const scenario = scenarioIn(guide, useUrlParameters().search);
  const { conditions, question, rows, others } = advice;
  const judged = [...rows, ...others.flatMap((other) => [other, other.nearest ?? {}])];
  const figures = rows.flatMap((row) => Object.values(row.figures));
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
      <Verdict text={advice.verdict} sweep={gapsOf(advice)} marks={marksOf(...judged)} />
      <EarlierNotice of={advice} source={conditions.source} />
      <OwnCodeNote />
      {rows.length > 0 && (
        <>
          <RankedBars
            label="Schemes that fit"
            goal={question.goal}
            rows={rows.map((row) => ({
              ...row,
              cost: row,
              marks: marksOf(row),
              detail: (
                <>
                  {describeBuild(catalog, family, row)}{" "}
                  <MeasureButton sweep={row.completing_sweep} label="Complete" />
                </>
              ),
            }))}
          />
          <Opener id="figures" label="All their sizes and times, beside your limits">
            <FiguresTable advice={advice} />
          </Opener>
          {rows
            .filter(({ rank }) => rank === 1)
            .map(({ scheme }) => (
              <SchemeRemarks key={scheme} scheme={scheme} named />
            ))}
        </>
      )}
      <MeasuredSizes advice={advice} />
      {scenario && (
        <StudyAdvice
          {...{ scenario, advice }}
          study={guide.study}
          altered={sorted(scenario.parameters) !== sorted(Object.fromEntries(parameters))}
        />
      )}
      {others.length > 0 && (
        <Section title={rows.length ? "Why not the others" : "Each scheme"}>
          <UnrankedList advice={advice} family={family} />
        </Section>
      )}
      <TableNotes notes={[]} marks={marksOf(...judged, ...figures)} />
      <ExportButtons path="/advisor" parameters={parameters} name="advice" />
      <BreakEvenTable query={String(breakEvenParameters)} />
      <HeldEqual
        held={[
          formatFields(conditions.workload),
          `security band ${conditions.security}`,
          `${conditions.arithmetic} arithmetic`,
          ...describeProvenance(conditions),
        ]}
      />
      <Fold label="How this advice is reached">
        <Text size="sm">
          A scheme fits if one measured build of it meets every limit beyond noise, and it is ranked
          with its best such build. {advice.caption}
        </Text>
      </Fold>
      <ApiCall paths={[`/advisor?${parameters}`, `/break-even?${breakEvenParameters}`]} />
    </>
  );
}

function MeasuredSizes({ advice: { measured, conditions } }: { advice: Advice }) {
  const { choose } = useUrlParameters();
  const { workload } = conditions;
  const sizes = measured.filter(
    ({ users, recipients }) => users !== workload.users || recipients !== workload.recipients,
  );
  if (!sizes.length) return null;
  return (
    <Text size="sm">
      The same question at a measured size:{" "}
      {sizes.map(({ users, recipients }, index) => (
        <Fragment key={index}>
          {index > 0 && " · "}
          <Anchor
            component="button"
            inherit
            underline="always"
            onClick={() => choose({ users: String(users), recipients: String(recipients) })}
          >
            {formatInteger(recipients)} of {formatInteger(users)}
          </Anchor>
        </Fragment>
      ))}
    </Text>
  );
}

import { SimpleGrid, Text } from "@mantine/core";
import { ApiCall } from "@/components/api-call";
import { CircuitSummary } from "@/components/circuit-field";
import { EarlierNotice } from "@/components/earlier-notice";
import { ExportButtons } from "@/components/export-buttons";
import { Fold } from "@/components/fold";
import { HeldEqual } from "@/components/held-equal";
import { TableNotes } from "@/components/marks";
import { gapsOf, MeasureTarget } from "@/components/measure-button";
import { Opener } from "@/components/opener";
import { OwnCodeNote } from "@/components/own-code-note";
import { Plot } from "@/components/plot";
import { QuestionResult } from "@/components/question-result";
import { RankedBars } from "@/components/ranked-bars";
import { SchemeRemarks } from "@/components/scheme-remarks";
import { Section } from "@/components/section";
import { CurveName, RowSchemeName, UnmeasuredNote } from "@/components/table-cells";
import { Verdict } from "@/components/verdict";
import {
  type Exchanges,
  FAMILY,
  PARTIES,
  PATH,
  useExchanges,
} from "@/features/key-exchange/api/get-exchanges";
import { stepsChart } from "@/features/key-exchange/steps-chart";
import { useExchangeForm } from "@/features/key-exchange/use-exchange-form";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { formatInteger } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";
import { describeProvenance } from "@/lib/testbeds";
import { withQuery } from "@/lib/url-parameters";
import { useQuestion } from "@/lib/use-question-form";
import { describeWorkload } from "@/lib/workloads";
import { EXCHANGE_FIELDS, ExchangeControls } from "./controls";
import { LinkTable, MessageTable, StepTable } from "./tables";

export function ExchangeView() {
  const family = familyOf(usePageCatalog(), FAMILY);
  const parameters = useQuestion();
  const query = useExchanges(String(parameters));
  return (
    <>
      <ExchangeControls family={family} {...useExchangeForm(query, family)} />
      <QuestionResult query={query} what="the exchanges" fields={EXCHANGE_FIELDS}>
        {(answer) => (
          <>
            <Ranking answer={answer} />
            {answer.rows.length > 0 && (
              <>
                <Evidence answer={answer} />
                <ExportButtons path={PATH} parameters={parameters} name="key-exchange" />
              </>
            )}
            <Method answer={answer} />
            <ApiCall paths={[withQuery(PATH, parameters)]} />
          </>
        )}
      </QuestionResult>
    </>
  );
}

interface Props {
  answer: Exchanges;
}

function Ranking({ answer }: Props) {
  const { conditions, rows, missing, declined } = answer;
  const marks = marksOf(...rows.flatMap((row) => [row, row.cost]));
  return (
    <MeasureTarget conditions={conditions} stale={answer.stale} testbeds={answer.testbeds}>
      <Verdict text={answer.verdict} sweep={gapsOf(answer)} marks={marks} />
      <EarlierNotice of={answer} source={conditions.source} />
      <OwnCodeNote />
      {rows.length > 0 && (
        <RankedBars
          label="Ranking"
          goal={answer.question.goal}
          rows={rows.map((row) => ({
            ...row,
            marks: marksOf(row, row.cost),
            detail: <CurveName id={row.curve} />,
          }))}
        />
      )}
      {[...missing, ...declined].map((each) => (
        <Text key={each.scheme} component="div" size="sm" px={6}>
          <RowSchemeName of={each} /> <UnmeasuredNote of={each} />
        </Text>
      ))}
      <TableNotes notes={[]} marks={marks} />
    </MeasureTarget>
  );
}

function Evidence({ answer }: Props) {
  const catalog = usePageCatalog();
  const { rows, batch, link } = answer;
  const perClient = ` Verification is per client, in a batch of ${formatInteger(batch)}.`;
  return (
    <>
      <Section
        title="Time per step"
        lead={`Offline steps can be done before the other party is known.${batch > 1 ? perClient : ""}`}
      >
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {PARTIES.map((party) => (
            <div key={party}>
              <Text fw={600}>The {party}</Text>
              <Plot
                chart={stepsChart(catalog, answer, party)}
                label={`Chart of the ${party}'s steps`}
                name={`key-exchange-${party}`}
              />
            </div>
          ))}
        </SimpleGrid>
        <Opener id="steps" label="The steps as a table, with their totals">
          <StepTable rows={rows} />
        </Opener>
      </Section>
      <Section title="Bytes per message" lead="Exact, with compressed points.">
        <MessageTable rows={rows} />
      </Section>
      <Section
        title="Time on your link, modelled"
        lead={`No network was measured: this adds ${link.flights} flights of ${link.latency_ms} ms each, and transfer at ${link.bandwidth_mbps} Mbit/s, to the online steps. It leaves out framing, the policy's delivery, TCP's slow start and TLS.`}
      >
        <LinkTable rows={rows} batch={batch} />
      </Section>
    </>
  );
}

function Method({ answer: { conditions, rows, testbeds, caption } }: Props) {
  const testbed = testbeds.find(({ id }) => id === conditions.testbed);
  const family = familyOf(usePageCatalog(), FAMILY);
  const { circuit } = conditions.workload;
  return (
    <>
      {typeof circuit === "string" && (
        <Text size="sm">
          <CircuitSummary id={circuit} />
        </Text>
      )}
      <HeldEqual
        held={[
          describeWorkload(family, conditions.workload),
          `security band ${conditions.security}`,
          `${conditions.arithmetic} arithmetic`,
          "precomputation left out",
          ...describeProvenance(conditions, testbed),
        ]}
      />
      {rows.length > 0 && (
        <Fold label="The conditions in full, and remarks on the schemes">
          <Text size="sm">{caption}</Text>
          {rows.map(({ scheme }) => (
            <SchemeRemarks key={scheme} scheme={scheme} named />
          ))}
        </Fold>
      )}
    </>
  );
}

import { Button, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import { ApiCall } from "@/components/api-call";
import { EarlierNotice } from "@/components/earlier-notice";
import { ExportButtons } from "@/components/export-buttons";
import { HeldEqual } from "@/components/held-equal";
import { MeasureTarget } from "@/components/measure-button";
import { Plot } from "@/components/plot";
import { QueryResult } from "@/components/query-result";
import { Section } from "@/components/section";
import { RowSchemeName, UnmeasuredNote } from "@/components/table-cells";
import { Verdict } from "@/components/verdict";
import {
  type Exchanges,
  PARTIES,
  PATH,
  useExchanges,
} from "@/features/key-exchange/api/get-exchanges";
import { stepsChart } from "@/features/key-exchange/steps-chart";
import { formatFields, formatId, truncate } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { describeProvenance } from "@/lib/testbeds";
import { useUrlParameters, withQuery } from "@/lib/url-parameters";
import { ExchangeControls, LinkControls, useExchangeForm } from "./controls";
import { LinkTable, MessageTable, StepTable } from "./tables";

const MAX_WORKLOAD_LENGTH = 160;

export function ExchangeView() {
  const { search } = useUrlParameters();
  const query = useExchanges(search);
  const recoveryAction = (
    <Button component={Link} to={{ search: "" }} variant="default">
      Reset the filters
    </Button>
  );
  return (
    <QueryResult query={query} what="the exchanges" recoveryAction={recoveryAction}>
      {(answer) => (
        <ControlsAndResult answer={answer} waiting={query.isPlaceholderData} search={search} />
      )}
    </QueryResult>
  );
}

interface Props {
  answer: Exchanges;
  waiting: boolean;
  search: URLSearchParams;
}

function ControlsAndResult({ answer, waiting, search }: Props) {
  const form = useExchangeForm(answer, waiting);
  const { conditions, rows, batch } = answer;
  const workload = formatFields(conditions.workload);
  const testbed = answer.testbeds.find(({ id }) => id === conditions.testbed);
  const held = [
    truncate(workload, MAX_WORKLOAD_LENGTH),
    `security band ${conditions.security}`,
    `${conditions.arithmetic} arithmetic`,
    "precomputation left out",
    ...describeProvenance(conditions, testbed),
  ];
  return (
    <>
      <ExchangeControls form={form} answer={answer} />
      <Stack gap="sm" aria-busy={waiting}>
        <EarlierNotice of={answer} source={conditions.source} />
        <MeasureTarget conditions={conditions} stale={answer.stale} testbeds={answer.testbeds}>
          <Verdict
            text={answer.verdict}
            sweep={answer.completing_sweep}
            marks={marksOf(...rows, ...rows.flatMap((row) => row.totals))}
          />
          <HeldEqual held={held} />
          <Caveats answer={answer} />
        </MeasureTarget>
        {rows.length > 0 && (
          <>
            <Section
              title="Time per step"
              lead={`Offline steps can be done before the other party is known.${batch > 1 ? ` Verification is per client, in a batch of ${batch}.` : ""}`}
            >
              {PARTIES.map((party) => (
                <div key={party}>
                  <Text fw={600}>{formatId(party)}</Text>
                  <Plot
                    chart={stepsChart(answer, party)}
                    label={`Stacked chart of the ${party}'s steps`}
                    name={`key-exchange-${party}`}
                  />
                </div>
              ))}
              <StepTable rows={rows} />
            </Section>
            <Section title="Bytes per message" lead="Exact, with compressed points.">
              <MessageTable rows={rows} />
            </Section>
            <Section
              title="Time on your link, modelled"
              lead="No network was measured: this adds latency and transfer to the online steps. It leaves out framing, the policy's delivery, TCP's slow start and TLS."
            >
              <LinkControls form={form} answer={answer} />
              <LinkTable rows={rows} batch={batch} />
            </Section>
            <ExportButtons path={PATH} parameters={search} name="key-exchange" />
          </>
        )}
        <ApiCall paths={[withQuery(PATH, search)]} />
      </Stack>
    </>
  );
}

function Caveats({ answer: { rows, missing, declined } }: { answer: Exchanges }) {
  const texts = [
    ...rows.flatMap((row) => row.remarks.map((text) => ({ ...row, text }))),
    ...declined.map((each) => ({ ...each, text: each.reason })),
  ];
  return (
    <>
      {texts.map((each) => (
        <Text key={each.scheme + each.text} size="sm">
          <RowSchemeName of={each} />: {each.text}
        </Text>
      ))}
      {missing.map((each) => (
        <Text key={each.scheme} component="div" size="sm">
          <RowSchemeName of={each} />
          <UnmeasuredNote of={each} />
        </Text>
      ))}
    </>
  );
}

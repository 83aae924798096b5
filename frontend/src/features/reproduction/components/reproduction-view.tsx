import { Group, Text } from "@mantine/core";
import { useTestbeds } from "@/api/list-testbeds";
import { ApiCall } from "@/components/api-call";
import { EarlierNotice } from "@/components/earlier-notice";
import { ExportButtons } from "@/components/export-buttons";
import { Fold } from "@/components/fold";
import { HeldEqual } from "@/components/held-equal";
import { gapsOf, MeasureTarget } from "@/components/measure-button";
import { ParameterSelect } from "@/components/parameter-inputs";
import { QuestionResult } from "@/components/question-result";
import { TestbedSelect } from "@/components/testbed-select";
import { TextLink } from "@/components/text-link";
import { Verdict } from "@/components/verdict";
import { useReproduction } from "@/features/reproduction/api/get-reproduction";
import type { Reproduction } from "@/features/reproduction/types";
import { describeChosenTestbed, THE_DEFAULT } from "@/lib/chosen-conditions";
import { formatCount } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";
import { describeProvenance } from "@/lib/testbeds";
import {
  type ParameterForm,
  useUrlParameters,
  withParameters,
  withQuery,
} from "@/lib/url-parameters";
import { useQuestion, useQuestionForm } from "@/lib/use-question-form";
import { PaperSection } from "./paper-section";

const FIELDS = ["testbed", "revision"];

function TestbedAndRevision({ form, latest }: { form: ParameterForm; latest?: Reproduction }) {
  const { search } = useUrlParameters();
  const { places = [], testbed = null, revision } = latest ?? {};
  const testbeds = (useTestbeds().data ?? []).filter(
    ({ id }) => !latest || id === testbed || places.some((place) => place.testbed === id),
  );
  if (places.length < 2 && !FIELDS.some((name) => search.has(name))) return null;
  const revisions = places
    .filter((place) => place.testbed === testbed)
    .map((place) => ({
      value: place.revision,
      label: `${place.revision}, ${formatCount(place.cell_count, "cell")}`,
    }));
  return (
    <Fold
      label="Another machine or revision"
      differences={[
        describeChosenTestbed(search, testbeds),
        search.has("revision") && `revision ${search.get("revision")}`,
      ]}
      needsAttention={FIELDS.includes(form.refusal?.field ?? "")}
    >
      <Group align="start">
        <TestbedSelect form={form} effectiveValue={testbed} testbeds={testbeds} />
        <ParameterSelect
          form={form}
          name="revision"
          label="Revision"
          effectiveValue={revision ?? ""}
          options={[THE_DEFAULT, ...revisions]}
        />
      </Group>
    </Fold>
  );
}

export function ReproductionView() {
  const parameters = useQuestion();
  const query = useReproduction(String(parameters));
  const testbeds = useTestbeds().data;
  return (
    <>
      <TestbedAndRevision {...useQuestionForm(query)} />
      <QuestionResult query={query} what="the claims" fields={FIELDS}>
        {(answer) => (
          <MeasureTarget conditions={answer} stale={answer.stale}>
            <Verdict text={answer.summary} sweep={gapsOf(answer)} marks={marksOf(answer)} />
            <EarlierNotice of={answer} source={answer.source} renewal={answer.renewing_sweeps} />
            {parameters.has("only") && (
              <div>
                <TextLink to={`?${withParameters(parameters, { only: "" })}`}>
                  Show every claim
                </TextLink>
              </div>
            )}
            {answer.papers.map((paper) => (
              <PaperSection key={paper.id} paper={paper} parameters={parameters} />
            ))}
            <ExportButtons path="/reproduction" parameters={parameters} name="reproduction" />
            {answer.revision && (
              <HeldEqual
                held={describeProvenance(
                  answer,
                  testbeds?.find(({ id }) => id === answer.testbed),
                )}
              />
            )}
            <Fold label="How a claim is judged">
              <Text size="sm" maw={900}>
                A claim is judged on ratios, since those have no unit: under the arithmetic nearest
                to its paper’s, and again under our tuned one. “About” means within 25&nbsp;%. One
                thing beats another by the leaderboard’s rule. A ratio whose interval reaches across
                the limit is too close to call. Where pairbench runs another experiment than the
                paper did, the two are not comparable.{" "}
                {answer.revision &&
                  `Our figures are from testbed ${answer.testbed}, at revision ${answer.revision}.`}
              </Text>
            </Fold>
            <ApiCall
              paths={["/reproduction", "/reproduction/tables"].map((path) =>
                withQuery(path, parameters),
              )}
            />
          </MeasureTarget>
        )}
      </QuestionResult>
    </>
  );
}

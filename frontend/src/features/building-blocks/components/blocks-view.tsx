import { SimpleGrid, Stack, Text } from "@mantine/core";
import { useTestbeds } from "@/api/list-testbeds";
import { ApiCall } from "@/components/api-call";
import { EarlierNotice } from "@/components/earlier-notice";
import { ExportButtons } from "@/components/export-buttons";
import { Fold } from "@/components/fold";
import { HeldEqual } from "@/components/held-equal";
import { gapsOf, MeasureTarget } from "@/components/measure-button";
import { OwnCodeNote } from "@/components/own-code-note";
import { ParameterInput, ParameterSelect } from "@/components/parameter-inputs";
import { QuestionResult } from "@/components/question-result";
import { TestbedSelect } from "@/components/testbed-select";
import { Verdict } from "@/components/verdict";
import { type Blocks, useBuildingBlocks } from "@/features/building-blocks/api/get-building-blocks";
import { nameOf, usePageCatalog } from "@/lib/catalog";
import { describeChosenTestbed, THE_DEFAULT } from "@/lib/chosen-conditions";
import { formatInteger } from "@/lib/format-number";
import { formatList } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { plainOption } from "@/lib/options";
import { describeProvenance } from "@/lib/testbeds";
import { type ParameterForm, useUrlParameters, withQuery } from "@/lib/url-parameters";
import { useQuestion, useQuestionForm } from "@/lib/use-question-form";
import { BlocksTable } from "./blocks-table";
import { PublishedBlocks } from "./published-blocks";

const FOLDED_FIELDS = ["per", "testbed"];
const FIELDS = ["across", "curve", "arithmetic", "batch", ...FOLDED_FIELDS];
const AXES = [
  { value: "batch", label: "Batch sizes" },
  { value: "curve", label: "Curves" },
  { value: "arithmetic", label: "Arithmetics" },
];
const PER_OPTIONS = [
  { value: "batch", label: "The whole batch" },
  { value: "item", label: "One item of the batch" },
];

export function BlocksView() {
  const parameters = useQuestion();
  const query = useBuildingBlocks(String(parameters));
  const per = parameters.get("per")?.toLowerCase() === "item" ? "item" : "batch";
  return (
    <>
      <Controls {...useQuestionForm(query)} per={per} />
      <QuestionResult query={query} what="the building blocks" fields={FIELDS}>
        {(answer) => {
          const { conditions, stale, testbeds, rows } = answer;
          const figures = rows.flatMap(({ cells }) => cells.flatMap(({ figure }) => figure ?? []));
          return (
            <MeasureTarget {...{ conditions, stale, testbeds }}>
              <Verdict
                text={answer.verdict}
                sweep={gapsOf(answer)}
                marks={marksOf(conditions, ...figures)}
              />
              <EarlierNotice of={answer} source={conditions.source} />
              <OwnCodeNote />
              <BlocksTable answer={answer} per={per} />
              <ExportButtons
                path="/building-blocks"
                parameters={parameters}
                name="building-blocks"
              />
              <BlockConditions answer={answer} />
              <PublishedBlocks answer={answer} />
              <ApiCall paths={[withQuery("/building-blocks", parameters)]} />
            </MeasureTarget>
          );
        }}
      </QuestionResult>
    </>
  );
}

interface ControlsProps {
  form: ParameterForm;
  latest?: Blocks;
  per: string;
}

function Controls({ form, latest, per }: ControlsProps) {
  const catalog = usePageCatalog();
  const { search } = useUrlParameters();
  const listed = useTestbeds(!latest).data ?? [];
  const testbeds = latest?.testbeds ?? listed;
  const across = form.valueOf("across", latest?.across ?? "batch");
  const refused = form.refusal?.field ?? "";
  // What the columns differ in is not chosen, unless the URL has a value to mend.
  const has = (name: string) => name !== across || name === refused;
  const open = latest ? [] : [THE_DEFAULT];
  const curves = catalog.curves.filter(({ pairing }) => pairing);
  return (
    <Stack role="group" aria-label="Your question" gap="xs">
      <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs">
        <ParameterSelect
          form={form}
          name="across"
          effectiveValue={across}
          label="Compare"
          options={AXES}
        />
        {has("curve") && (
          <ParameterSelect
            form={form}
            name="curve"
            label="Curve"
            effectiveValue={latest?.asked.curve ?? ""}
            options={[...open, ...curves.map(({ id, name }) => ({ value: id, label: name }))]}
          />
        )}
        {has("arithmetic") && (
          <ParameterSelect
            form={form}
            name="arithmetic"
            label="Arithmetic"
            effectiveValue={latest?.asked.arithmetic ?? ""}
            options={[...open, ...catalog.arithmetic.map(plainOption)]}
            // Each arithmetic has a revision of its own.
            linkedChanges={() => ({ revision: "" })}
          />
        )}
        {has("batch") && (
          <ParameterInput
            form={form}
            name="batch"
            label="Batch size"
            placeholder="The default"
            effectiveValue={latest ? formatInteger(latest.asked.batch) : ""}
            description={latest && `The usual ones are ${formatList(latest.batches.map(String))}`}
            inputWrapperOrder={["label", "input", "description", "error"]}
          />
        )}
      </SimpleGrid>
      <Fold
        label="More choices"
        differences={[
          per === "item" && "the time of one item",
          describeChosenTestbed(search, testbeds),
        ]}
        needsAttention={FOLDED_FIELDS.includes(refused)}
      >
        <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs">
          <ParameterSelect
            form={form}
            name="per"
            effectiveValue={per}
            label="Time of"
            options={PER_OPTIONS}
          />
          <TestbedSelect
            form={form}
            effectiveValue={latest?.conditions.testbed ?? null}
            testbeds={testbeds}
          />
        </SimpleGrid>
      </Fold>
    </Stack>
  );
}

function BlockConditions({ answer: { across, asked, conditions, testbeds } }: { answer: Blocks }) {
  const { curves } = usePageCatalog();
  const testbed = testbeds.find(({ id }) => id === conditions.testbed);
  return (
    <>
      <HeldEqual
        held={[
          across !== "curve" && nameOf(curves, asked.curve),
          across !== "arithmetic" && `${asked.arithmetic} arithmetic`,
          across !== "batch" && `batch of ${asked.batch}`,
          ...describeProvenance(conditions, testbed),
        ]}
      />
      {conditions.revision && (
        <Fold label="Where these times come from">
          <Text size="sm">
            Testbed {conditions.testbed}, at revision {conditions.revision}. Times are at its
            nominal speed.
          </Text>
        </Fold>
      )}
    </>
  );
}

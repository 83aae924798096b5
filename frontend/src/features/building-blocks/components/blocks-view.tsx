import { Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { ApiCall } from "@/components/api-call";
import { EarlierNotice } from "@/components/earlier-notice";
import { ExportButtons } from "@/components/export-buttons";
import { HeldEqual } from "@/components/held-equal";
import { MeasureButton, MeasureTarget } from "@/components/measure-button";
import { ParameterSelect } from "@/components/parameter-inputs";
import { QueryResult } from "@/components/query-result";
import { TestbedSelect } from "@/components/testbed-select";
import { TextLink } from "@/components/text-link";
import { type Blocks, useBuildingBlocks } from "@/features/building-blocks/api/get-building-blocks";
import { nameOf, usePageCatalog } from "@/lib/catalog";
import { plainOption } from "@/lib/options";
import { describeProvenance } from "@/lib/testbeds";
import {
  type ParameterForm,
  type UrlParameters,
  useUrlParameters,
  withParameters,
  withQuery,
} from "@/lib/url-parameters";
import { BlocksTable } from "./blocks-table";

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
  const form = useUrlParameters();
  const parameters = String(withParameters(form.search, { per: "" }));
  const query = useBuildingBlocks(parameters);
  const recoveryAction = <TextLink to="/building-blocks">Start again</TextLink>;
  return (
    <QueryResult query={query} what="the building blocks" recoveryAction={recoveryAction}>
      {(answer) => (
        <MeasureTarget
          conditions={answer.conditions}
          stale={answer.stale}
          testbeds={answer.testbeds}
        >
          <Controls form={form} answer={answer} />
          <EarlierNotice of={answer} source={answer.conditions.source} />
          <BlockConditions answer={answer} />
          {answer.completing_sweep && (
            <Group gap="xs">
              <Text size="sm">Some of these columns are not measured.</Text>
              <MeasureButton sweep={answer.completing_sweep} label="Measure what is missing" />
            </Group>
          )}
          <Stack aria-busy={query.isPlaceholderData}>
            <BlocksTable
              answer={answer}
              per={form.search.get("per") === "item" ? "item" : "batch"}
            />
          </Stack>
          <ExportButtons path="/building-blocks" parameters={form.search} name="building-blocks" />
          <ApiCall paths={[withQuery("/building-blocks", parameters)]} />
        </MeasureTarget>
      )}
    </QueryResult>
  );
}

function Controls({ form, answer }: { form: ParameterForm; answer: Blocks }) {
  const catalog = usePageCatalog();
  const { across, asked, conditions, testbeds } = answer;
  const choices = {
    curve: ["Curve", answer.curves.map((id) => ({ value: id, label: nameOf(catalog.curves, id) }))],
    arithmetic: ["Arithmetic", catalog.arithmetic.map(plainOption)],
    batch: ["Batch size", answer.batches.map(plainOption)],
  } as const;
  return (
    <SimpleGrid cols={{ base: 2, sm: 4, md: testbeds.length > 1 ? 5 : 4 }} spacing="sm">
      <ParameterSelect
        form={form}
        name="across"
        effectiveValue={across}
        label="Compare"
        options={AXES}
      />
      {(["curve", "arithmetic", "batch"] as const)
        .filter((name) => name !== across)
        .map((name) => (
          <ParameterSelect
            key={name}
            {...{ form, name }}
            effectiveValue={String(asked[name])}
            label={choices[name][0]}
            options={choices[name][1]}
            // Each arithmetic has a revision of its own.
            linkedChanges={(): UrlParameters => (name === "arithmetic" ? { revision: "" } : {})}
          />
        ))}
      <ParameterSelect
        form={form}
        name="per"
        effectiveValue="batch"
        label="Time of"
        options={PER_OPTIONS}
      />
      {testbeds.length > 1 && (
        <TestbedSelect form={form} effectiveValue={conditions.testbed} testbeds={testbeds} />
      )}
    </SimpleGrid>
  );
}

function BlockConditions({ answer: { across, asked, conditions, testbeds } }: { answer: Blocks }) {
  const { curves } = usePageCatalog();
  const testbed = testbeds.find(({ id }) => id === conditions.testbed);
  return (
    <HeldEqual
      held={[
        across !== "curve" && nameOf(curves, asked.curve),
        across !== "arithmetic" && `${asked.arithmetic} arithmetic`,
        across !== "batch" && `batch of ${asked.batch}`,
        ...describeProvenance(conditions, testbed),
      ]}
    />
  );
}

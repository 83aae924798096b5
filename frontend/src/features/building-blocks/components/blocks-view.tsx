import { Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { ApiCall } from "@/components/api-call";
import { Choice } from "@/components/controls";
import { Downloads } from "@/components/downloads";
import { EarlierNotice } from "@/components/earlier-notice";
import { HeldEqual } from "@/components/held-equal";
import { Loaded } from "@/components/loaded";
import { Measure, MeasureOn } from "@/components/measure";
import { TestbedChoice } from "@/components/testbed-choice";
import { TextLink } from "@/components/text-link";
import { type Blocks, useBuildingBlocks } from "@/features/building-blocks/api/get-building-blocks";
import { changed, type Choices, type Chooser, useChooser, withQuery } from "@/lib/address";
import { nameOf, usePageCatalog } from "@/lib/catalog";
import { plainOption } from "@/lib/options";
import { describePlace } from "@/lib/testbeds";
import { BlocksTable } from "./blocks-table";

const AXES = [
  { value: "batch", label: "Batch sizes" },
  { value: "curve", label: "Curves" },
  { value: "arithmetic", label: "Arithmetics" },
];
const PER = [
  { value: "batch", label: "The whole batch" },
  { value: "item", label: "One item of the batch" },
];

export function BlocksView() {
  const form = useChooser();
  const parameters = String(changed(form.search, { per: "" }));
  const query = useBuildingBlocks(parameters);
  const wayOut = <TextLink to="/building-blocks">Start again</TextLink>;
  return (
    <Loaded query={query} what="the building blocks" wayOut={wayOut}>
      {(answer) => (
        <MeasureOn conditions={answer.conditions} stale={answer.stale} testbeds={answer.testbeds}>
          <Controls form={form} answer={answer} />
          <EarlierNotice of={answer} source={answer.conditions.source} />
          <Conditions answer={answer} />
          {answer.completing_sweep && (
            <Group gap="xs">
              <Text size="sm">Some of these columns are not measured.</Text>
              <Measure sweep={answer.completing_sweep} label="Measure what is missing" />
            </Group>
          )}
          <Stack aria-busy={query.isPlaceholderData}>
            <BlocksTable
              answer={answer}
              per={form.search.get("per") === "item" ? "item" : "batch"}
            />
          </Stack>
          <Downloads path="/building-blocks" parameters={form.search} name="building-blocks" />
          <ApiCall paths={[withQuery("/building-blocks", parameters)]} />
        </MeasureOn>
      )}
    </Loaded>
  );
}

function Controls({ form, answer }: { form: Chooser; answer: Blocks }) {
  const catalog = usePageCatalog();
  const { across, asked, conditions, testbeds } = answer;
  const choices = {
    curve: ["Curve", answer.curves.map((id) => ({ value: id, label: nameOf(catalog.curves, id) }))],
    arithmetic: ["Arithmetic", catalog.arithmetic.map(plainOption)],
    batch: ["Batch size", answer.batches.map(plainOption)],
  } as const;
  return (
    <SimpleGrid cols={{ base: 2, sm: 4, md: testbeds.length > 1 ? 5 : 4 }} spacing="sm">
      <Choice form={form} name="across" used={across} label="Compare" options={AXES} />
      {(["curve", "arithmetic", "batch"] as const)
        .filter((name) => name !== across)
        .map((name) => (
          <Choice
            key={name}
            {...{ form, name }}
            used={String(asked[name])}
            label={choices[name][0]}
            options={choices[name][1]}
            // Each arithmetic has a revision of its own.
            also={(): Choices => (name === "arithmetic" ? { revision: "" } : {})}
          />
        ))}
      <Choice form={form} name="per" used="batch" label="Time of" options={PER} />
      {testbeds.length > 1 && (
        <TestbedChoice form={form} used={conditions.testbed} testbeds={testbeds} />
      )}
    </SimpleGrid>
  );
}

function Conditions({ answer: { across, asked, conditions, testbeds } }: { answer: Blocks }) {
  const { curves } = usePageCatalog();
  const testbed = testbeds.find(({ id }) => id === conditions.testbed);
  return (
    <HeldEqual
      held={[
        across !== "curve" && nameOf(curves, asked.curve),
        across !== "arithmetic" && `${asked.arithmetic} arithmetic`,
        across !== "batch" && `batch of ${asked.batch}`,
        ...describePlace(conditions, testbed),
      ]}
    />
  );
}

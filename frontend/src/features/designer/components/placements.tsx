import { Badge, Group, NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { Choice, Typed } from "@/components/controls";
import { EarlierNotice } from "@/components/earlier-notice";
import { Loaded } from "@/components/loaded";
import { Measure, MeasureOn } from "@/components/measure";
import { Section } from "@/components/section";
import { TextLink } from "@/components/text-link";
import { useEstimates } from "@/features/designer/api/estimate-description";
import { useCostTable } from "@/features/designer/api/estimate-on-cost-table";
import type { Question } from "@/features/designer/question";
import type { CostTable, Plan, Pricing } from "@/features/designer/types";
import type { Chooser } from "@/lib/address";
import { nameOf, usePageCatalog } from "@/lib/catalog";
import { formatList } from "@/lib/format";
import { plainOption } from "@/lib/options";
import { BestTable } from "./best-table";
import { PlacementTable } from "./placement-table";

interface Props {
  form: Chooser;
  question: Question;
  plan: Plan;
  description: string;
  table?: CostTable;
}

export function Placements({ form, question, plan, description, table }: Props) {
  const catalog = usePageCatalog();
  const tabled = useCostTable(table?.text, question).data?.curves.map(({ costs }) => costs.curve);
  const [picked, pick] = useState("");
  const curve = table && tabled?.find((name) => name === picked);
  const query = useEstimates({
    description,
    ...question,
    ...(curve && { cost_table: table.text, curve }),
  });
  const bands = catalog.security_bands.filter((band) =>
    catalog.curves.some(({ security, pairing }) => pairing && security === band),
  );
  return (
    <Section
      title={
        <>
          Placements <Badge color="yellow">estimated</Badge>
        </>
      }
      lead="Each placement's operations, priced with building blocks. Tables are made beforehand, and not counted."
    >
      <SimpleGrid cols={{ base: 2, md: 5 }} spacing="sm">
        <Choice
          {...{ form, name: "security", used: question.security }}
          label="Security band"
          options={bands.map(plainOption)}
        />
        <Choice
          {...{ form, name: "arithmetic", used: question.arithmetic }}
          label="Arithmetic"
          options={catalog.arithmetic.map(plainOption)}
        />
        <Choice
          {...{ form, name: "sharing", used: question.sharing }}
          label="Sharing"
          options={catalog.sharing.map(plainOption)}
        />
        <Typed
          form={form}
          name="attributes"
          used={String(question.attributes)}
          label="Attributes"
        />
        <Typed
          {...{ form, name: "weights", used: question.weights ?? "" }}
          label="Your own weights"
          placeholder="keygen=1,decrypt=9"
        />
        {table && tabled && (
          <NativeSelect
            label="Priced with"
            value={curve ?? ""}
            onChange={({ target }) => pick(target.value)}
            data={[
              { value: "", label: "Measured blocks" },
              ...tabled.map((name) => ({ value: name, label: `Table: ${name}` })),
            ]}
          />
        )}
      </SimpleGrid>
      <Loaded query={query} what="the estimates">
        {({ pricing, estimates }) => (
          <Stack gap="xs" aria-busy={query.isPlaceholderData}>
            <PricedWith pricing={pricing} />
            {estimates && <BestTable {...{ plan, estimates }} />}
          </Stack>
        )}
      </Loaded>
      <PlacementTable
        plan={plan}
        estimates={query.isPlaceholderData ? null : query.data?.estimates}
      />
    </Section>
  );
}

function PricedWith({ pricing }: { pricing: Pricing }) {
  const { conditions, costs, completing_sweep, notes, stale } = pricing;
  const { curves } = usePageCatalog();
  const names = (ids: string[] = []) => formatList(ids.map((id) => nameOf(curves, id)));
  if (!conditions) {
    return (
      <Text size="sm">
        Priced with the table's row for {costs[0]?.curve}, so the band and the arithmetic play no
        part. {notes?.join(" ")}
      </Text>
    );
  }
  const place = new URLSearchParams({
    curve: costs[0]?.curve ?? "",
    arithmetic: costs[0]?.arithmetic ?? "",
    ...(!stale && { testbed: conditions.testbed ?? "" }),
  });
  return (
    <MeasureOn conditions={conditions} stale={stale}>
      <EarlierNotice of={pricing} source={conditions.source} />
      <Group gap="xs">
        <Text size="sm">
          {costs.length > 0 && (
            <>
              Priced with the{" "}
              <TextLink to={`/building-blocks?${place}`}>
                {conditions.source} building blocks
              </TextLink>{" "}
              of {names(costs.map(({ curve }) => curve))}.{" "}
            </>
          )}
          {completing_sweep &&
            `There is no estimate for ${names(completing_sweep.curves)} until the building blocks are measured.`}
        </Text>
        <Measure sweep={completing_sweep ?? null} label="Measure the building blocks" />
      </Group>
    </MeasureOn>
  );
}

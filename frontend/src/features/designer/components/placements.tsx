import { Badge, Group, NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { EarlierNotice } from "@/components/earlier-notice";
import { MeasureButton, MeasureTarget } from "@/components/measure-button";
import { ParameterInput, ParameterSelect } from "@/components/parameter-inputs";
import { QueryResult } from "@/components/query-result";
import { Section } from "@/components/section";
import { TextLink } from "@/components/text-link";
import { usePlacementEstimates } from "@/features/designer/api/estimate-description";
import { useCostTableEstimates } from "@/features/designer/api/estimate-on-cost-table";
import type { DesignerSettings } from "@/features/designer/settings";
import type { CostTable, Plan, Pricing } from "@/features/designer/types";
import { nameOf, usePageCatalog } from "@/lib/catalog";
import { formatList } from "@/lib/format-text";
import { plainOption } from "@/lib/options";
import type { ParameterForm } from "@/lib/url-parameters";
import { BestPlacementsTable } from "./best-placements-table";
import { PlacementTable } from "./placement-table";

interface Props {
  form: ParameterForm;
  settings: DesignerSettings;
  plan: Plan;
  description: string;
  table?: CostTable;
}

export function Placements({ form, settings, plan, description, table }: Props) {
  const catalog = usePageCatalog();
  const tableCurves = useCostTableEstimates(table?.text, settings).data?.curves.map(
    ({ costs }) => costs.curve,
  );
  const [picked, pick] = useState("");
  const curve = table && tableCurves?.find((name) => name === picked);
  const query = usePlacementEstimates({
    description,
    ...settings,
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
        <ParameterSelect
          {...{ form, name: "security", effectiveValue: settings.security }}
          label="Security band"
          options={bands.map(plainOption)}
        />
        <ParameterSelect
          {...{ form, name: "arithmetic", effectiveValue: settings.arithmetic }}
          label="Arithmetic"
          options={catalog.arithmetic.map(plainOption)}
        />
        <ParameterSelect
          {...{ form, name: "sharing", effectiveValue: settings.sharing }}
          label="Sharing"
          options={catalog.sharing.map(plainOption)}
        />
        <ParameterInput
          form={form}
          name="attributes"
          effectiveValue={String(settings.attributes)}
          label="Attributes"
        />
        <ParameterInput
          {...{ form, name: "weights", effectiveValue: settings.weights ?? "" }}
          label="Your own weights"
          placeholder="keygen=1,decrypt=9"
        />
        {table && tableCurves && (
          <NativeSelect
            label="Priced with"
            value={curve ?? ""}
            onChange={({ target }) => pick(target.value)}
            data={[
              { value: "", label: "Measured blocks" },
              ...tableCurves.map((name) => ({ value: name, label: `Table: ${name}` })),
            ]}
          />
        )}
      </SimpleGrid>
      <QueryResult query={query} what="the estimates">
        {({ pricing, estimates }) => (
          <Stack gap="xs" aria-busy={query.isPlaceholderData}>
            <PricedWith pricing={pricing} />
            {estimates && <BestPlacementsTable {...{ plan, estimates }} />}
          </Stack>
        )}
      </QueryResult>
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
  const blockParameters = new URLSearchParams({
    curve: costs[0]?.curve ?? "",
    arithmetic: costs[0]?.arithmetic ?? "",
    ...(!stale && { testbed: conditions.testbed ?? "" }),
  });
  return (
    <MeasureTarget conditions={conditions} stale={stale}>
      <EarlierNotice of={pricing} source={conditions.source} />
      <Group gap="xs">
        <Text size="sm">
          {costs.length > 0 && (
            <>
              Priced with the{" "}
              <TextLink to={`/building-blocks?${blockParameters}`}>
                {conditions.source} building blocks
              </TextLink>{" "}
              of {names(costs.map(({ curve }) => curve))}.{" "}
            </>
          )}
          {completing_sweep &&
            `There is no estimate for ${names(completing_sweep.curves)} until the building blocks are measured.`}
        </Text>
        <MeasureButton sweep={completing_sweep ?? null} label="Measure the building blocks" />
      </Group>
    </MeasureTarget>
  );
}

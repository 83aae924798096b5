import { Badge, Button, FileButton, Group, NativeSelect, Table, Text } from "@mantine/core";
import { useRef, useState } from "react";
import { QueryResult } from "@/components/query-result";
import { Section } from "@/components/section";
import { RowSchemeName } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { useCostTableEstimates } from "@/features/designer/api/estimate-on-cost-table";
import { displayUnit, formatEstimate } from "@/features/designer/format-estimate";
import type { DesignerSettings } from "@/features/designer/settings";
import type { CostTable } from "@/features/designer/types";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { formatCount } from "@/lib/format-number";
import { G1Components } from "./g1-components";
import { SaveButton } from "./save-button";

const EXAMPLE = "Table 1 of “ABE Squared”";

interface Props {
  settings: DesignerSettings;
  example: string;
  table?: CostTable;
  onTable: (table?: CostTable) => void;
}

type CostTableEstimates = NonNullable<ReturnType<typeof useCostTableEstimates>["data"]>;

export function CostTableSection({ settings, example, table, onTable }: Props) {
  const query = useCostTableEstimates(table?.text, settings);
  // Without this, the same file could not be chosen again once it is mended.
  const reset = useRef<() => void>(null);
  async function read(file: File | null) {
    if (file) onTable({ name: file.name, text: await file.text() });
    reset.current?.();
  }
  const recoveryAction = (
    <Button variant="default" onClick={() => onTable()}>
      Put it away
    </Button>
  );
  return (
    <Section
      title={
        <>
          Curves that we cannot run <Badge color="yellow">estimated</Badge>
        </>
      }
      lead="Bring a CSV of what the building blocks cost on a curve such as KSS16-330 or CP8-544, a row for each curve. It can then price your own description too."
    >
      <Group gap="xs">
        <FileButton
          resetRef={reset}
          onChange={(file) => void read(file)}
          accept=".csv,.tsv,.txt"
          inputProps={{ "aria-label": "Table of costs" }}
        >
          {(props) => <Button {...props}>Upload a CSV</Button>}
        </FileButton>
        <Button variant="default" onClick={() => onTable({ name: EXAMPLE, text: example })}>
          Try the example
        </Button>
        <SaveButton filename="costs.csv" text={example}>
          Download the example
        </SaveButton>
      </Group>
      {table && (
        <QueryResult query={query} what={table.name} recoveryAction={recoveryAction}>
          {(answer) => (
            <div aria-busy={query.isPlaceholderData}>
              <EstimatesTable answer={answer} name={table.name} />
            </div>
          )}
        </QueryResult>
      )}
    </Section>
  );
}

function EstimatesTable({
  answer: { curves, schemes, attributes, sharing },
  name,
}: {
  answer: CostTableEstimates;
  name: string;
}) {
  const named = familyOf(usePageCatalog(), schemes[0]?.family).goals;
  const goals = [...new Set(schemes.flatMap(({ best }) => best.map(({ goal }) => goal)))];
  const [picked, pick] = useState<string>();
  const goal = goals.find((each) => each === picked) ?? goals[0];
  return (
    <>
      <Group align="end" mb="xs">
        <NativeSelect
          label="Goal"
          value={goal}
          onChange={({ target }) => pick(target.value)}
          data={goals.map((value) => ({
            value,
            label: `${value}: ${named.find(({ id }) => id === value)?.name ?? "your own weights"}`,
          }))}
        />
        <Text size="sm">
          From {name}, for the AND of {formatCount(attributes, "attribute")} under {sharing}.
        </Text>
      </Group>
      <WideTable
        label="Estimates on the table's curves"
        verticalSpacing={4}
        head={
          <>
            <Table.Th>Scheme</Table.Th>
            {curves.map(({ costs: { curve, unit } }) => (
              <Table.Th key={curve} ta="right">
                {curve}
                <Text size="xs" c="dimmed">
                  {displayUnit(unit)}
                </Text>
              </Table.Th>
            ))}
          </>
        }
      >
        {schemes.map((scheme) => (
          <Table.Tr key={scheme.scheme}>
            <Table.Th scope="row">
              <RowSchemeName of={scheme} />
              <Text size="xs" c="dimmed">
                {scheme.family}
              </Text>
            </Table.Th>
            {curves.map(({ costs: { curve, unit } }) => {
              const best = scheme.best.find((each) => each.goal === goal && each.curve === curve);
              return (
                <Table.Td key={curve} ta="right" title={best?.why}>
                  {best && formatEstimate(best.cost, unit)}
                  {best && <G1Components placement={best.placement} />}
                </Table.Td>
              );
            })}
          </Table.Tr>
        ))}
      </WideTable>
      <Text component="div" size="xs" c="dimmed" mt="xs">
        Each estimate is that of the scheme's best placement, whose components in G1 stand under it.
        The table does not say how secure a curve is, so nothing here is ranked.
        {curves.map(
          ({ costs: { curve }, notes }) =>
            notes.length > 0 && (
              <div key={curve}>
                <b>{curve}</b>: {notes.join(" ")}
              </div>
            ),
        )}
      </Text>
    </>
  );
}

import { Group, Table, Text } from "@mantine/core";
import { Formula } from "@/components/formula";
import { ParameterSelect } from "@/components/parameter-inputs";
import { RowSchemeName } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { displayUnit, formatEstimate } from "@/features/designer/format-estimate";
import type { Best, CostTableEstimates } from "@/features/designer/types";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { formatCount } from "@/lib/format-number";
import { plainOption } from "@/lib/options";
import { type ParameterForm, useUrlParameters } from "@/lib/url-parameters";

/** Shows the estimated cost of the catalog's schemes on each curve of a user's table. */
export function CatalogEstimates({ answer }: { answer: CostTableEstimates }) {
  const { curves, schemes, attributes, sharing, reading } = answer;
  const catalog = usePageCatalog();
  const form = useUrlParameters();
  const named = familyOf(catalog, schemes[0]?.family).goals;
  const goals = [...new Set(schemes.flatMap(({ best }) => best.map(({ goal }) => goal)))];
  const goal = goals.find((each) => each === form.search.get("goal")) ?? goals[0]!;
  const resolved: ParameterForm = { choose: form.choose, valueOf: (_, value) => value };
  return (
    <>
      <Group align="end">
        <ParameterSelect
          {...{ form: resolved, name: "goal", effectiveValue: goal }}
          label="Goal"
          options={goals.map((value) => ({
            value,
            label: named.find(({ id }) => id === value)?.name ?? "Your own weights",
          }))}
        />
        <ParameterSelect
          {...{ form, name: "arithmetic", effectiveValue: reading.arithmetic }}
          label="Cost model"
          options={catalog.arithmetic.map(plainOption)}
        />
        <Text size="sm">
          Estimated for the AND of {formatCount(attributes, "attribute")}, with {sharing} sharing.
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
                {familyOf(catalog, scheme.family).name.split(" ")[0]}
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
      {schemes.map(
        ({ scheme, name, caveat }) =>
          caveat && (
            <Text key={scheme} size="sm">
              <b>{name}:</b> {caveat}
            </Text>
          ),
      )}
      <Text size="xs" c="dimmed">
        Each estimate is that of the scheme's best placement, whose components in G1 stand under it.
        The table does not say how secure a curve is, so nothing here is ranked.
      </Text>
    </>
  );
}

function G1Components({ placement }: Pick<Best, "placement">) {
  const components = Object.keys(placement).filter((component) => placement[component] === "g1");
  return (
    <Text size="xs" c="dimmed" miw={130} style={{ whiteSpace: "normal" }}>
      G1: <Formula text={components.join(", ")} />
    </Text>
  );
}

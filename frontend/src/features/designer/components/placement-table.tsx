import { Badge, SegmentedControl, Table, Text, UnstyledButton } from "@mantine/core";
import { Fragment, useState } from "react";
import { ComponentHeaders, GroupCells } from "@/components/placement-cells";
import { ColumnHeaders } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { displayUnit, formatEstimate } from "@/features/designer/format-estimate";
import type { Estimates, Plan } from "@/features/designer/types";
import { familyOf, nameOf, usePageCatalog } from "@/lib/catalog";
import { PlacementDetails } from "./placement-details";

export const PlacementNumber = ({ plan, spelling }: { plan: Plan; spelling: string }) =>
  `No. ${plan.placements.findIndex((each) => each.spelling === spelling) + 1}`;

export function PlacementTable({ plan, estimates }: { plan: Plan; estimates?: Estimates | null }) {
  const catalog = usePageCatalog();
  const [picked, pick] = useState<string>();
  const [opened, open] = useState<string>();
  const curves = [...new Set(estimates?.rows.map((row) => row.curve))];
  const curve = curves.find((each) => each === picked) ?? curves[0];
  const rows = estimates?.rows.filter((row) => row.curve === curve) ?? [];
  const components = Object.keys(plan.placements[0]?.placement ?? {});
  const operations = Object.keys(rows[0]?.operations ?? {});
  const titles = operations.map(
    (id) =>
      `${nameOf(familyOf(catalog, plan.family).operations, id)} (${displayUnit(rows[0]!.unit)})`,
  );
  return (
    <>
      {curves.length > 1 && (
        <SegmentedControl
          aria-label="Curve of the table"
          value={curve}
          onChange={pick}
          data={curves.map((id) => ({ value: id, label: nameOf(catalog.curves, id) }))}
          style={{ alignSelf: "start" }}
        />
      )}
      <WideTable
        label="Every placement"
        verticalSpacing={4}
        head={
          <>
            <Table.Th>Placement</Table.Th>
            <ComponentHeaders components={components} />
            <ColumnHeaders titles={titles} right />
            <ColumnHeaders titles={[curve ? "Best here for" : "Variants"]} />
          </>
        }
      >
        {plan.placements.map((planned) => {
          const { spelling, placement, copies, variants } = planned;
          const estimate = rows.find((row) => row.spelling === spelling);
          const wins = estimates?.best
            .filter((best) => best.spelling === spelling && best.curve === curve)
            .map(({ goal }) => goal);
          return (
            <Fragment key={spelling}>
              <Table.Tr>
                <Table.Th scope="row">
                  <UnstyledButton
                    className="opener"
                    fw={wins?.length ? 700 : 400}
                    aria-expanded={opened === spelling}
                    onClick={() => open(opened === spelling ? undefined : spelling)}
                  >
                    <PlacementNumber {...{ plan, spelling }} />
                  </UnstyledButton>
                </Table.Th>
                <GroupCells {...{ components, placement }} />
                {operations.map((id) => (
                  <Table.Td key={id} ta="right">
                    {estimate && formatEstimate(estimate.operations[id]!.cost, estimate.unit)}
                  </Table.Td>
                ))}
                <Table.Td>
                  {(wins ?? variants).join(", ")}
                  {copies.length > 0 && (
                    <Badge color="yellow" ml={4} miw="max-content" tt="none">
                      {copies.join(", ")} in both groups
                    </Badge>
                  )}
                </Table.Td>
              </Table.Tr>
              {opened === spelling && (
                <Table.Tr>
                  <Table.Td colSpan={components.length + operations.length + 2}>
                    <PlacementDetails {...{ plan, planned, estimate }} />
                  </Table.Td>
                </Table.Tr>
              )}
            </Fragment>
          );
        })}
      </WideTable>
      {plan.placements.some(({ copies }) => copies.length) && (
        <Text size="xs" c="dimmed">
          A base in both groups lets anyone test Diffie-Hellman tuples on it, which can break a
          scheme.
        </Text>
      )}
    </>
  );
}

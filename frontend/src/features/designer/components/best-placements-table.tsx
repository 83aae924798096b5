import { Table, Text } from "@mantine/core";
import { ColumnHeaders, CurveName } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { displayUnit, formatEstimate } from "@/features/designer/format-estimate";
import type { Estimates, Plan } from "@/features/designer/types";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { G1Components } from "./g1-components";
import { PlacementNumber } from "./placement-table";

export function BestPlacementsTable({ plan, estimates }: { plan: Plan; estimates: Estimates }) {
  const { goals } = familyOf(usePageCatalog(), plan.family);
  const unit = estimates.rows[0]?.unit ?? "ns";
  return (
    <WideTable
      label="Best for each goal"
      head={
        <>
          <ColumnHeaders titles={["Goal", "Placement", "Curve"]} />
          <ColumnHeaders titles={[`Estimate (${displayUnit(unit)})`]} right />
          <ColumnHeaders titles={["Why it wins"]} />
        </>
      }
    >
      {estimates.best.map((best) => (
        <Table.Tr key={best.goal}>
          <Table.Th scope="row">
            {best.goal}
            <Text size="xs" c="dimmed">
              {goals.find(({ id }) => id === best.goal)?.name ?? "Your own weights"}
            </Text>
          </Table.Th>
          <Table.Td>
            <PlacementNumber plan={plan} spelling={best.spelling} />
            <G1Components placement={best.placement} />
          </Table.Td>
          <Table.Td>
            <CurveName id={best.curve} />
          </Table.Td>
          <Table.Td ta="right">{formatEstimate(best.cost, unit)}</Table.Td>
          <Table.Td miw={320} fz="xs" style={{ whiteSpace: "normal" }}>
            {best.why.split(/(?<=\.) /).map((reason) => (
              <div key={reason}>{reason}</div>
            ))}
          </Table.Td>
        </Table.Tr>
      ))}
    </WideTable>
  );
}

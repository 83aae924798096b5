import { Table, Text } from "@mantine/core";
import { Formula } from "@/components/formula";
import { ColumnHeaders, CurveName } from "@/components/table-cells";
import { displayUnit, formatEstimate } from "@/features/designer/format-estimate";
import type { Estimates, Recommendation } from "@/features/designer/types";

interface Props {
  placements: Recommendation["placements"];
  estimates?: Estimates | null;
}

/** Typesets the components that follow "except" in a placement's words. */
const PlacementWords = ({ text }: { text: string }) =>
  text
    .split(/(?<=except )([^;]+)/)
    .map((part, i) => (i % 2 ? <Formula key={i} text={part} /> : part));

export function BestPlacementsTable({ placements, estimates }: Props) {
  const unit = estimates?.rows[0]?.unit;
  const severalCurves = new Set(estimates?.rows.map(({ curve }) => curve)).size > 1;
  return (
    <Table aria-label="Best for each goal" verticalSpacing={4} horizontalSpacing={6} mt={6}>
      <Table.Thead>
        <Table.Tr>
          <ColumnHeaders titles={["Goal", "Best placement"]} />
          {unit && <ColumnHeaders titles={[`Estimate (${displayUnit(unit)})`]} right />}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {placements.map(({ goal, goal_name, in_words, curve, cost }) => (
          <Table.Tr key={goal}>
            <Table.Th scope="row" fw={400}>
              {goal_name.replaceAll(/,(?=\S)/g, ", ")}
            </Table.Th>
            <Table.Td>
              <PlacementWords text={in_words} />
            </Table.Td>
            {unit && (
              <Table.Td ta="right">
                {formatEstimate(cost!, unit)}
                {severalCurves && (
                  <Text size="xs" c="dimmed">
                    <CurveName id={curve!} />
                  </Text>
                )}
              </Table.Td>
            )}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

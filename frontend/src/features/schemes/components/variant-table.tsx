import { Table, Text } from "@mantine/core";
import { Fragment } from "react";
import type { Family, Scheme } from "@/api/types";
import { Formula } from "@/components/formula";
import { ComponentHeaders, GroupCells } from "@/components/placement-cells";
import { WideTable } from "@/components/wide-table";
import { allGoals } from "@/lib/catalog";
import { formatCount } from "@/lib/format-number";
import { groupBy } from "@/lib/group-by";

/** Tabulates a scheme's named placements. Variants that name the same one share a row. */
export function VariantTable({ family, scheme }: { family: Family; scheme: Scheme }) {
  const components = Object.keys(scheme.placements[0] ?? {});
  const meaningOf = (variant: string) =>
    family.other_variants?.[variant] ??
    allGoals(family).find((goal) => goal.variant === variant)?.name;
  return (
    <>
      <Text size="sm">
        It has {formatCount(scheme.placements.length, "placement")}, from the classes{" "}
        {scheme.classes.map((each, i) => (
          <Fragment key={each}>
            {i > 0 && ", "}
            <Formula text={`{${each}}`} />
          </Fragment>
        ))}
        . One side of a class is in G1 and the other in G2, either way round. These have names:
      </Text>
      <WideTable
        label="Variants"
        head={
          <>
            <Table.Th>Named for</Table.Th>
            <ComponentHeaders components={components} />
            <Table.Th>In a sweep</Table.Th>
          </>
        }
      >
        {groupBy(Object.entries(scheme.variants), ([, placement]) => placement).map((group) => {
          const [[first, placement]] = group;
          return (
            <Table.Tr key={first}>
              <Table.Th scope="row" fw={400} miw={170} style={{ whiteSpace: "normal" }}>
                {group.map(([name]) => (
                  <div key={name}>{meaningOf(name) ?? name}</div>
                ))}
              </Table.Th>
              <GroupCells components={components} placement={placement} />
              <Table.Td c="dimmed" fz="xs" miw={120} style={{ whiteSpace: "normal" }}>
                {group.map(([name]) => name).join(", ")}
              </Table.Td>
            </Table.Tr>
          );
        })}
      </WideTable>
    </>
  );
}

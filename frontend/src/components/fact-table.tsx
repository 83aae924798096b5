import { Table } from "@mantine/core";
import type { ReactNode } from "react";

/** A table of names and values. An empty value gets no row. */
export function FactTable({ label, facts }: { label: string; facts: Record<string, ReactNode> }) {
  return (
    <Table variant="vertical" layout="fixed" withTableBorder aria-label={label}>
      <Table.Tbody>
        {Object.entries(facts)
          .filter(([, value]) => Boolean(value))
          .map(([name, value]) => (
            <Table.Tr key={name}>
              <Table.Th scope="row" w={{ base: 110, sm: 170 }}>
                {name}
              </Table.Th>
              <Table.Td>{value}</Table.Td>
            </Table.Tr>
          ))}
      </Table.Tbody>
    </Table>
  );
}

import { Table } from "@mantine/core";
import type { Catalog } from "@/api/types";
import { Section } from "@/components/section";
import { WideTable } from "@/components/wide-table";

const GROUPS = ["g1", "g2", "gt"] as const;

export function CurveTable({ curves }: Pick<Catalog, "curves">) {
  return (
    <Section
      title="Curves"
      lead="Only curves of one security band are ranked together. Sizes are those of RELIC's compressed encodings, in which a point has a leading byte."
    >
      <WideTable
        label="Curves"
        head={
          <>
            <Table.Th>Curve</Table.Th>
            <Table.Th>Security band</Table.Th>
            {["Security, bits", ...GROUPS.map((group) => `${group.toUpperCase()}, bytes`)].map(
              (name) => (
                <Table.Th key={name} ta="right">
                  {name}
                </Table.Th>
              ),
            )}
            <Table.Th>Source of the security level</Table.Th>
          </>
        }
      >
        {curves.map((curve) => (
          <Table.Tr key={curve.id}>
            <Table.Th scope="row">{curve.name}</Table.Th>
            <Table.Td>{curve.security}</Table.Td>
            <Table.Td ta="right">{curve.security_bits}</Table.Td>
            {GROUPS.map((group) => (
              <Table.Td key={group} ta="right">
                {curve.element_bytes[group] || "–"}
              </Table.Td>
            ))}
            <Table.Td fz="xs" c="dimmed" miw={340} style={{ whiteSpace: "normal" }}>
              {curve.security_source}
              {!!curve.tuned_lacks?.length && (
                <div>On this curve the tuned arithmetic lacks: {curve.tuned_lacks.join("; ")}.</div>
              )}
            </Table.Td>
          </Table.Tr>
        ))}
      </WideTable>
    </Section>
  );
}

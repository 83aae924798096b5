import { Table } from "@mantine/core";
import type { Catalog, Family } from "@/api/types";
import { SchemeName } from "@/components/scheme-name";
import { Section } from "@/components/section";
import { WideTable } from "@/components/wide-table";
import { schemesOf } from "@/lib/catalog";
import { formatId } from "@/lib/format";

const inWords = (value: unknown) =>
  value === true ? "yes" : value === false ? "no" : String(value);

export function PropertyTable({ catalog, family }: { catalog: Catalog; family: Family }) {
  const schemes = schemesOf(catalog, family.id);
  const names = Object.keys(schemes[0]?.properties ?? {}).map((id) =>
    formatId(id.replace("multi_", "multi-")),
  );
  return (
    <Section title={family.name}>
      <WideTable
        label="Properties"
        head={["Scheme", ...names, "Published"].map((name) => (
          <Table.Th key={name}>{name}</Table.Th>
        ))}
      >
        {schemes.map(({ id, properties, citation }) => (
          <Table.Tr key={id}>
            <Table.Th scope="row">
              <SchemeName catalog={catalog} id={id} />
            </Table.Th>
            {Object.entries(properties).map(([name, value]) => (
              <Table.Td key={name}>{inWords(value)}</Table.Td>
            ))}
            <Table.Td>
              {citation.venue} {citation.year}
            </Table.Td>
          </Table.Tr>
        ))}
      </WideTable>
    </Section>
  );
}

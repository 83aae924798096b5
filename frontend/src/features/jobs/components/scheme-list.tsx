import { Group } from "@mantine/core";
import type { Catalog } from "@/api/types";
import { SchemeName } from "@/components/scheme-name";

export function SchemeList({ catalog, ids }: { catalog: Catalog; ids: string[] }) {
  return (
    <Group gap="2px 14px">
      {[...new Set(ids)].map((id) => (
        <SchemeName key={id} catalog={catalog} id={id} />
      ))}
    </Group>
  );
}

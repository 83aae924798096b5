import { Code, Paper, Stack, Text, Title } from "@mantine/core";
import type { Catalog, FailedCell } from "@/api/types";
import { SchemeName } from "@/components/scheme-name";
import { nameOf } from "@/lib/catalog";
import { formatFields } from "@/lib/format";

interface Props {
  catalog: Catalog;
  cells: FailedCell[];
  total: number;
}

export function FailedCells({ catalog, cells, total }: Props) {
  if (cells.length === 0) return null;
  return (
    <Stack gap="xs">
      <Title order={2} size="h4">
        Failed cells{total > cells.length && ` (the first ${cells.length} of ${total})`}
      </Title>
      {cells.map((cell) => (
        <Paper key={cell.cell} withBorder p="sm" fz="sm">
          <SchemeName catalog={catalog} id={cell.scheme} />{" "}
          {[
            cell.variants.join(", ") || formatFields(cell.placement),
            nameOf(catalog.curves, cell.curve),
            cell.arithmetic,
            cell.sharing,
            cell.workload_label,
          ].join(" · ")}
          <Text inherit c="var(--mantine-color-error)">
            {cell.message}
          </Text>
          {cell.log && (
            <details>
              <summary>Log</summary>
              <Code block mah={320} mt="xs" tabIndex={0}>
                {cell.log}
              </Code>
            </details>
          )}
        </Paper>
      ))}
    </Stack>
  );
}

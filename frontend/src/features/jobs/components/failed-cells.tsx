import { Paper, Text } from "@mantine/core";
import type { Catalog, FailedCell } from "@/api/types";
import { Log } from "@/components/log";
import { SchemeName } from "@/components/scheme-name";
import { Section } from "@/components/section";
import { describeMethod, familyOfSchemes, placementName } from "@/features/jobs/cells";
import { describeImplementation } from "@/lib/catalog";
import { formatInteger } from "@/lib/format-number";
import { groupBy } from "@/lib/group-by";

export const FAILED_CELLS_ID = "failed-cells";

interface Props {
  catalog: Catalog;
  cells: FailedCell[];
  total: number;
}

export function FailedCells({ catalog, cells, total }: Props) {
  if (cells.length === 0) return null;
  const shown =
    total > cells.length
      ? ` These are the first ${formatInteger(cells.length)} of ${formatInteger(total)}.`
      : "";
  return (
    <div id={FAILED_CELLS_ID}>
      {" "}
      <Section title="Failed cells" lead={`A cell that failed stores no time.${shown}`}>
        {groupBy(cells, ({ message, log }) => [message, log]).map((group) => (
          <Paper key={group[0].cell} withBorder p="sm" fz="sm">
            <Text inherit c="var(--mantine-color-error)" mb={4}>
              {group[0].message}
            </Text>
            {group.map((cell) => (
              <div key={cell.cell}>
                <SchemeName catalog={catalog} id={cell.scheme} />{" "}
                {[
                  cell.implementation_version && describeImplementation(catalog, cell),
                  placementName(familyOfSchemes(catalog, [cell.scheme]), cell),
                  describeMethod(catalog, cell),
                  cell.workload_label,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </div>
            ))}
            {group[0].log && <Log text={group[0].log} />}
          </Paper>
        ))}
      </Section>
    </div>
  );
}

import { Group, Stack, Table, Text } from "@mantine/core";
import { MeasureButton } from "@/components/measure-button";
import { ColumnHeaders } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { describeInterval, formatOurFigure } from "@/features/reproduction/format-figure";
import type { PublishedTable } from "@/features/reproduction/types";
import { formatPublished } from "@/lib/format-number";

type Pair = PublishedTable["rows"][number]["figures"][number];

function PairCell({ pair, notes }: { pair: Pair; notes: string[] }) {
  if (!pair) return <Table.Td />;
  const { published, relation, note, ours } = pair;
  return (
    <Table.Td ta="right">
      {note && <sup style={{ lineHeight: 0 }}>[{notes.indexOf(note) + 1}] </sup>}
      {relation !== "=" && `${relation} `}
      {formatPublished(published)}
      {ours && (
        <>
          <Text size="sm" fw={700}>
            {formatOurFigure(ours)}
          </Text>
          <Text size="xs" c="dimmed">
            {describeInterval(ours)}
          </Text>
        </>
      )}
    </Table.Td>
  );
}

export function PublishedTableView({ table }: { table: PublishedTable }) {
  const pairs = table.rows.flatMap((row) => row.figures).filter((pair) => pair !== null);
  const notes = [...new Set(pairs.map((pair) => pair.note).filter(Boolean))];
  return (
    <Stack gap="xs" mt="xs" mb="md">
      <Group gap="xs">
        <Text size="sm">
          The first figure is as published, in {pairs[0]?.unit}. <b>Ours</b> is below it where it is
          measured, under {table.arithmetic} arithmetic, with its 95&nbsp;% interval. {table.note}
        </Text>
        <MeasureButton sweep={table.completing_sweeps} label="Measure this table" />
      </Group>
      <WideTable
        label={table.title}
        head={
          <>
            <ColumnHeaders titles={table.heads} />
            {table.columns.map((column) => (
              <Table.Th key={column} ta="right" style={{ whiteSpace: "normal" }}>
                {column}
              </Table.Th>
            ))}
          </>
        }
      >
        {table.rows.map(({ labels, figures }) => (
          <Table.Tr key={labels.join()} style={{ verticalAlign: "top" }}>
            {labels.map((label, index) => (
              <Table.Td key={index}>{label}</Table.Td>
            ))}
            {figures.map((pair, index) => (
              <PairCell key={index} pair={pair} notes={notes} />
            ))}
          </Table.Tr>
        ))}
      </WideTable>
      {notes.length > 0 && (
        <Text size="xs" c="dimmed">
          {notes.map((note, index) => `[${index + 1}] ${note}.`).join(" ")}
        </Text>
      )}
    </Stack>
  );
}

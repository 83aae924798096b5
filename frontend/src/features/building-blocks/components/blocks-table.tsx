import { Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Marks, TableNotes } from "@/components/marks";
import { WideTable } from "@/components/wide-table";
import type { Blocks } from "@/features/building-blocks/api/get-building-blocks";
import { usePageCatalog } from "@/lib/catalog";
import { formatMicroseconds } from "@/lib/format-number";

type Per = "batch" | "item";
type BlockRow = Blocks["rows"][number];

function Small({ children }: { children: ReactNode }) {
  return (
    <Text component="div" size="xs" c="dimmed" fw={400}>
      {children}
    </Text>
  );
}

export function BlocksTable({ answer, per }: { answer: Blocks; per: Per }) {
  const { curves } = usePageCatalog();
  const { across, columns, rows } = answer;
  const figures = rows.flatMap(({ cells }) => cells.map(({ figure }) => figure));
  return (
    <>
      <WideTable
        label="Building blocks"
        verticalSpacing={4}
        highlightOnHover
        head={
          <>
            <Table.Th>Block</Table.Th>
            {columns.map((column) => {
              const curve = curves.find(({ id }) => id === column.curve);
              const title = {
                batch: `Batch of ${column.batch}`,
                curve: curve?.name,
                arithmetic: column.arithmetic,
              }[across];
              return (
                <Table.Th key={title} ta="right">
                  {title}
                  {across === "curve" && <Small>band {curve?.security}</Small>}
                  <Small>µs per {per}</Small>
                </Table.Th>
              );
            })}
          </>
        }
      >
        {rows.map((row) => (
          <Table.Tr key={row.block}>
            <Table.Th
              scope="row"
              fw={500}
              miw={{ base: 130, md: 200 }}
              style={{ whiteSpace: "normal" }}
            >
              {row.name}
              {row.derived && <Small>derived, per pairing</Small>}
            </Table.Th>
            {row.cells.map((cell, i) => (
              <MeasuredCell key={i} cell={cell} per={per} />
            ))}
          </Table.Tr>
        ))}
      </WideTable>
      <TableNotes
        notes={[
          "Under each time is its 95 % interval. n is the size of the batch.",
          "One more pairing is what a product of n costs beyond a single pairing, divided by n − 1.",
          "No table: the batch's tables did not fit the budget that every scheme gets.",
        ]}
        marks={figures.some((figure) => figure?.noisy) ? ["noisy"] : []}
      />
    </>
  );
}

function MeasuredCell({
  cell: { figure, absence },
  per,
}: {
  cell: BlockRow["cells"][number];
  per: Per;
}) {
  return (
    <Table.Td ta="right">
      {figure ? (
        <>
          {figure.noisy && <Marks marks={["noisy"]} />} {formatMicroseconds(figure[per].time_ns)}
          <Small>{figure[per].interval_ns.map(formatMicroseconds).join("–")}</Small>
        </>
      ) : (
        <Small>{absence}</Small>
      )}
    </Table.Td>
  );
}

import { Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Marks, TableNotes } from "@/components/marks";
import { Message } from "@/components/message";
import { WideTable } from "@/components/wide-table";
import type { Blocks } from "@/features/building-blocks/api/get-building-blocks";
import { usePageCatalog } from "@/lib/catalog";
import { formatMicroseconds, formatPublished } from "@/lib/format-number";
import { formatList } from "@/lib/format-text";
import { groupBy } from "@/lib/group-by";

type Per = "batch" | "item";
type BlockRow = Blocks["rows"][number];
type Paper = Blocks["published"][number];

const PUBLISHED_DIVIDER = { borderLeft: "2px solid var(--mantine-color-default-border)" };

function Small({ children }: { children: ReactNode }) {
  return (
    <Text component="div" size="xs" c="dimmed" fw={400}>
      {children}
    </Text>
  );
}

export function BlocksTable({ answer, per }: { answer: Blocks; per: Per }) {
  const { curves } = usePageCatalog();
  const { across, columns, rows, published } = answer;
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
            {published.map(({ label, figures: [first] }, i) => (
              <Table.Th key={i} ta="right" style={i ? undefined : PUBLISHED_DIVIDER}>
                As published{across === "curve" && `: ${first?.curve}`}
                {[...label.split(", "), `${first?.unit} per batch`].map((line) => (
                  <Small key={line}>{line}</Small>
                ))}
              </Table.Th>
            ))}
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
            {published.map((paper, i) => (
              <Table.Td key={i} ta="right" style={i ? undefined : PUBLISHED_DIVIDER}>
                <PublishedValues {...{ paper, row, answer }} />
              </Table.Td>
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
      <Credits published={published} />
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

function PublishedValues({ paper, row, answer }: { paper: Paper; row: BlockRow; answer: Blocks }) {
  const shown = (batch: number) =>
    row.derived || answer.columns.some((column) => column.batch === batch);
  return paper.figures
    .filter(({ block, batch }) => block === row.block && shown(batch))
    .map(({ batch, value, note }) => (
      <div key={batch}>
        <Text span size="xs" c="dimmed">
          {batch > 1 && `n = ${batch}: `}
        </Text>
        {formatPublished(value)}
        {note && <abbr title={note}>*</abbr>}
      </div>
    ));
}

function Credits({ published }: { published: Paper[] }) {
  return groupBy(published, ({ label }) => label).map((group) => {
    const [{ label, credit, remark }] = group;
    const notes = group.flatMap(({ figures }) => figures.filter(({ note }) => note));
    return (
      <Text key={label} component="div" size="xs" c="dimmed">
        <b>As published</b>, and never ranked with ours: “{credit.title}”, by{" "}
        {formatList(credit.authors)}. {credit.setting} <Message text={remark} />
        {notes.map(({ curve, block, value, note }) => (
          <span key={curve + block}>
            {" "}
            *&nbsp;{formatPublished(value)} on {curve}: {note}.
          </span>
        ))}
      </Text>
    );
  });
}

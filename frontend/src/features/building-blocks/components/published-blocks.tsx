import { Table, Text } from "@mantine/core";
import { Fold } from "@/components/fold";
import { Message } from "@/components/message";
import { ColumnHeaders } from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import type { Blocks } from "@/features/building-blocks/api/get-building-blocks";
import { formatPublished } from "@/lib/format-number";
import { formatList } from "@/lib/format-text";
import { groupBy } from "@/lib/group-by";

type Paper = Blocks["published"][number];

/** Shows the papers' figures apart from ours, since their unit and their machine are others. */
export function PublishedBlocks({ answer: { rows, published } }: { answer: Blocks }) {
  if (!published.length) return null;
  const printed = new Set(published.flatMap(({ figures }) => figures.map(({ block }) => block)));
  const titles = published.map(({ label, figures: [first] }) => `${label}: ${first?.curve}`);
  return (
    <Fold label="What the papers published">
      <Text size="sm">
        These are cycles of the papers' machines, for a whole batch. They cannot be set against the
        microseconds above: compare only the ratios within a column.
      </Text>
      <WideTable
        label="As published"
        verticalSpacing={4}
        highlightOnHover
        head={
          <>
            <ColumnHeaders titles={["Block"]} />
            <ColumnHeaders titles={titles} right />
          </>
        }
      >
        {rows
          .filter(({ block }) => printed.has(block))
          .map(({ block, name }) => (
            <Table.Tr key={block}>
              <Table.Th scope="row" fw={500}>
                {name}
              </Table.Th>
              {published.map((paper, i) => (
                <Table.Td key={i} ta="right">
                  <PublishedValues paper={paper} block={block} />
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
      </WideTable>
      <Credits published={published} />
    </Fold>
  );
}

function PublishedValues({ paper, block }: { paper: Paper; block: string }) {
  return paper.figures
    .filter((figure) => figure.block === block)
    .map(({ batch, value, unit, note }) => (
      <div key={batch}>
        <Text span size="xs" c="dimmed">
          {batch > 1 && `n = ${batch}: `}
        </Text>
        {formatPublished(value)}&nbsp;{unit}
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
        “{credit.title}”, by {formatList(credit.authors)}. {credit.setting}{" "}
        <Message text={remark} />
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

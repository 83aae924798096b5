import { Table } from "@mantine/core";
import type { CostTableEstimates } from "@/features/designer/types";

/** Shows how the API read a table of costs, in the words that the command prints. */
export function TableReading({ answer: { reading, curves } }: { answer: CostTableEstimates }) {
  const notes = curves.map(({ costs, notes }) => [costs.curve, notes.join(" ")]);
  const facts = [...Object.entries(reading.facts), ...notes.filter(([, note]) => note)];
  return (
    <Table captionSide="top" verticalSpacing={2} withRowBorders={false}>
      <Table.Caption ta="left" fw={700} c="inherit" mb={2}>
        How the table was read
      </Table.Caption>
      <Table.Tbody style={{ overflowWrap: "anywhere", verticalAlign: "top" }}>
        {facts.map(([topic, fact], i) => (
          <Table.Tr key={i}>
            <Table.Th scope="row" w={120} pl={0} fw={400} c="dimmed">
              {topic}
            </Table.Th>
            <Table.Td>{fact}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

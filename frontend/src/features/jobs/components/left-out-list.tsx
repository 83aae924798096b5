import { List, ScrollArea, Text } from "@mantine/core";
import { Message } from "@/components/message";
import { formatInteger } from "@/lib/format-number";

const MAX_OPEN_REASONS = 3;

/** Lists the parts of a sweep that got no cells, and why. */
export function LeftOutList({ reasons }: { reasons: string[] }) {
  if (!reasons.length) return null;
  return (
    <details open={reasons.length <= MAX_OPEN_REASONS}>
      <Text component="summary" size="sm">
        Left out ({formatInteger(reasons.length)})
      </Text>
      <ScrollArea.Autosize mah={240} type="auto" viewportProps={{ tabIndex: 0 }}>
        <List size="xs" spacing={4} mt={4}>
          {reasons.map((text) => (
            <List.Item key={text}>
              <Message text={text} />
            </List.Item>
          ))}
        </List>
      </ScrollArea.Autosize>
    </details>
  );
}

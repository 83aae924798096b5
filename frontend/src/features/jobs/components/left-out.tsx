import { List, ScrollArea, Text } from "@mantine/core";
import { Message } from "@/components/message";
import { formatInteger } from "@/lib/format-number";

const FEW = 3;

/** What a sweep names and yet has no cells, and why. */
export function LeftOut({ reasons }: { reasons: string[] }) {
  if (!reasons.length) return null;
  return (
    <details open={reasons.length <= FEW}>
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

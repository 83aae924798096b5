import { List, ScrollArea, Text } from "@mantine/core";
import { Message } from "@/components/message";
import { formatInteger } from "@/lib/format-number";

/** It is inside the fold, which a browser opens when a link leads there. */
export const LEFT_OUT_ID = "left-out";

const MAX_OPEN_REASONS = 3;

/** Lists the parts of a sweep that are not measured, and why. */
export function LeftOutList({ reasons }: { reasons: string[] }) {
  if (!reasons.length) return null;
  return (
    <details open={reasons.length <= MAX_OPEN_REASONS}>
      <Text component="summary" size="sm">
        Left out ({formatInteger(reasons.length)})
      </Text>
      <ScrollArea.Autosize mah={240} type="auto" viewportProps={{ tabIndex: 0 }}>
        <List id={LEFT_OUT_ID} size="xs" spacing={4} mt={4}>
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

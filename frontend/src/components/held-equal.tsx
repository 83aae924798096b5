import { Paper, Text } from "@mantine/core";

/** Lists the conditions that all figures of a view share, leaving out empty ones. */
export function HeldEqual({ held }: { held: (string | false | null | undefined)[] }) {
  return (
    <Paper component="section" aria-label="Held equal" className="conditions" px="md" py="xs">
      <Text fz={{ base: "xs", sm: "sm" }}>
        <b>Held equal:</b> {held.filter(Boolean).join(" · ")}
      </Text>
    </Paper>
  );
}

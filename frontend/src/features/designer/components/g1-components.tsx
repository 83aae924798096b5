import { Text } from "@mantine/core";
import { Formula } from "@/components/formula";
import type { Best } from "@/features/designer/types";

/** Summarises a placement by its components in G1. The others are in G2. */
export function G1Components({ placement }: Pick<Best, "placement">) {
  const components = Object.keys(placement).filter((component) => placement[component] === "g1");
  return (
    <Text size="xs" c="dimmed" miw={130} style={{ whiteSpace: "normal" }}>
      G1: <Formula text={components.join(", ")} />
    </Text>
  );
}

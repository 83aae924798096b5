import { Text } from "@mantine/core";
import { TextLink } from "./text-link";

/** Keeps a reader from taking pairbench's own figures for those of a library. */
export function OwnCodeNote() {
  return (
    <Text size="sm">
      These are pairbench's own implementations: made for measuring, not constant-time, and no
      library to deploy. <TextLink to="/libraries">Which library?</TextLink>
    </Text>
  );
}

import { Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";

interface Props {
  label: string;
  /** The choices inside that differ from the default. They show while it is closed too. */
  differences?: (string | false | null | undefined)[];
  /** Opens it, as when a field inside was refused. */
  needsAttention?: boolean;
  children: ReactNode;
}

/** Folds away controls or detail that the answer does not need. */
export function Fold({ label, differences = [], needsAttention = false, children }: Props) {
  const [open, setOpen] = useState(false);
  const shown = differences.filter(Boolean).join(" · ");
  return (
    <details
      className="fold"
      open={open || needsAttention}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <Text component="summary" size="sm">
        {label}
        {shown && <b>: {shown}</b>}
      </Text>
      <Stack gap="xs" mt="xs">
        {children}
      </Stack>
    </details>
  );
}

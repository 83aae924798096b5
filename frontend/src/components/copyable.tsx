import { Button, Code, CopyButton, Group, Text } from "@mantine/core";

export function Copyable({ label, text }: { label: string; text: string }) {
  return (
    <div>
      <Group justify="space-between" mb={4}>
        <Text size="sm" fw={600}>
          {label}
        </Text>
        {/* Over plain HTTP there is no clipboard. A click then selects the text. */}
        {isSecureContext && (
          <CopyButton value={text}>
            {({ copied, copy }) => (
              <Button variant="default" size="compact-xs" h={24} onClick={copy}>
                {copied ? "Copied" : "Copy"}
              </Button>
            )}
          </CopyButton>
        )}
      </Group>
      <Code block className="copyable" mah={220} tabIndex={0} role="group" aria-label={label}>
        {text}
      </Code>
    </div>
  );
}

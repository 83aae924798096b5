import { Code } from "@mantine/core";

export function Log({ text }: { text: string }) {
  return (
    <details>
      <summary>Log</summary>
      <Code block mah={320} mt="xs" tabIndex={0}>
        {text}
      </Code>
    </details>
  );
}

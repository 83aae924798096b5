import "./editor.css";
import { Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { type CSSProperties, useState } from "react";
import type { Examples, Fault } from "@/features/designer/types";
import { LanguageSummary } from "./language-summary";

export const EDITOR_ID = "description";
export const FAULT_ID = "fault";
const MIN_LINES = 12;

interface Props {
  text: string;
  examples: Examples;
  fault?: Fault | null;
  onChange: (text: string) => void;
}

export function Editor({ text, examples: { descriptions }, fault, onChange }: Props) {
  // What the user had written before an example took its place.
  const [replaced, setReplaced] = useState<string>();
  const shown = descriptions.find(({ description }) => description === text);
  const lines = text.split("\n").length;
  function open(scheme: string) {
    if (!shown && text.trim()) setReplaced(text);
    onChange(descriptions.find((example) => example.scheme === scheme)!.description);
  }
  return (
    <Stack gap="xs">
      <Group align="end" gap="xs">
        <NativeSelect
          label="Start from"
          value={shown?.scheme ?? ""}
          onChange={({ target }) => open(target.value)}
          data={[
            { value: "", label: "Your own text", disabled: true },
            ...descriptions.map(({ scheme, name }) => ({ value: scheme, label: name })),
          ]}
        />
        {shown && replaced && (
          <Button variant="default" onClick={() => onChange(replaced)}>
            Bring back my text
          </Button>
        )}
      </Group>
      <div className="editor">
        {fault && <div className="faulty" style={{ "--number": fault.line } as CSSProperties} />}
        <div className="numbers" aria-hidden>
          {Array.from({ length: lines }, (_, i) => i + 1).join("\n")}
        </div>
        <textarea
          id={EDITOR_ID}
          aria-label="Description"
          aria-invalid={!!fault}
          aria-describedby={fault ? FAULT_ID : undefined}
          value={text}
          onChange={({ target }) => onChange(target.value)}
          rows={Math.max(lines + 1, MIN_LINES)}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
        />
      </div>
      <Text size="xs" c="dimmed">
        The server checks your text as you type, and stores it only if you benchmark it.
      </Text>
      <LanguageSummary />
    </Stack>
  );
}

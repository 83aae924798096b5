import { Alert, Button, Code, Group } from "@mantine/core";
import { onSingleClick } from "@/lib/clicks";
import { formatId, truncate } from "@/lib/format-text";

const MAX_EXCERPT_LENGTH = 60;

interface Props {
  /** The texts that the form in view lacks, by field. */
  texts: (readonly [string, string])[];
  onRestore: () => void;
  onDiscard: () => void;
}

/** Offers a form that a link, a preset or a fresh start has replaced. */
export function SetAsideNotice({ texts, onRestore, onDiscard }: Props) {
  return (
    <Alert role="note" aria-label="An earlier form" py="xs">
      <Group gap="xs">
        <span style={{ overflowWrap: "anywhere" }}>
          Your earlier form is kept.
          {texts.map(([id, text]) => (
            <span key={id}>
              {" "}
              {formatId(id)}: <Code>{truncate(text, MAX_EXCERPT_LENGTH)}</Code>
            </span>
          ))}
        </span>
        <Button size="compact-sm" onClick={onSingleClick(onRestore)}>
          Bring it back
        </Button>
        <Button size="compact-sm" variant="default" onClick={onSingleClick(onDiscard)}>
          Discard it
        </Button>
      </Group>
    </Alert>
  );
}

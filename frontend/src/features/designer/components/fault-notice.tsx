import { Alert, Button, Code, List, Stack } from "@mantine/core";
import { Message } from "@/components/message";
import type { Fault } from "@/features/designer/types";
import { EDITOR_ID, FAULT_ID } from "./editor";

const EXCERPT_RADIUS = 25;

export function FaultNotice({ fault, text }: { fault: Fault; text: string }) {
  const lines = text.split("\n");
  const start = Math.max(0, fault.column - 1 - EXCERPT_RADIUS);
  const excerpt = lines[fault.line - 1]
    ?.slice(start, start + 2 * EXCERPT_RADIUS)
    .replaceAll("\t", " ");
  function moveCursorToFault() {
    const editor = document.getElementById(EDITOR_ID) as HTMLTextAreaElement;
    const above = lines.slice(0, fault.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    editor.focus();
    editor.setSelectionRange(above + fault.column - 1, above + fault.column - 1);
  }
  return (
    <Alert color="red" title={`Line ${fault.line}, column ${fault.column}`}>
      <Stack gap="xs" align="start">
        <div id={FAULT_ID}>
          <Message text={fault.message} />
        </div>
        {excerpt && (
          <Code block maw="100%" tabIndex={0} role="group" aria-label="The line at fault">
            {`${excerpt}\n${"^".padStart(fault.column - start)}`}
          </Code>
        )}
        {fault.leftover && !fault.message.includes(fault.leftover) && (
          <div>
            Left over: <Code>{fault.leftover}</Code>
          </div>
        )}
        {!!fault.cycle?.length && (
          <List type="ordered" size="sm" aria-label="The rules that contradict each other">
            {fault.cycle.map((rule, i) => (
              <List.Item key={i}>
                <Message text={rule} />
              </List.Item>
            ))}
          </List>
        )}
        <Button variant="default" size="compact-sm" onClick={moveCursorToFault}>
          Go there
        </Button>
      </Stack>
    </Alert>
  );
}

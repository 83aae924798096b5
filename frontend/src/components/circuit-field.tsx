import { Button, FileButton, Group, Stack, Text, TextInput } from "@mantine/core";
import { type ReactNode, useRef } from "react";
import { useUploadCircuit } from "@/api/upload-circuit";
import { formatCount, formatInteger } from "@/lib/format-number";
import { WriteErrorDialog } from "./write-error-dialog";

interface Props {
  /** The id of an uploaded circuit. */
  value: string;
  onChange: (value: string) => void;
  error?: ReactNode;
}

export function CircuitField({ value, onChange, error }: Props) {
  const upload = useUploadCircuit(onChange);
  const forgetFile = useRef<() => void>(null);
  const circuit = upload.data?.id === value ? upload.data : undefined;
  function send(file: File | null) {
    // Otherwise a file that was refused and then mended could not be chosen again.
    forgetFile.current?.();
    if (file) upload.mutate(file);
  }
  return (
    <Stack gap={4}>
      <TextInput
        label="Circuit"
        description="Upload a Bristol Fashion file with one output bit, or give the id of an earlier upload"
        value={value}
        onChange={({ target }) => onChange(target.value.trim())}
        error={error}
        inputContainer={(input) => (
          <Group gap={4} wrap="nowrap">
            <div style={{ flex: 1 }}>{input}</div>
            <FileButton onChange={send} resetRef={forgetFile}>
              {(props) => (
                <Button {...props} variant="default" loading={upload.isPending} flex="none">
                  Upload a file
                </Button>
              )}
            </FileButton>
          </Group>
        )}
      />
      <Text
        role="status"
        aria-label="Uploaded circuit"
        size="sm"
        style={{ overflowWrap: "anywhere" }}
      >
        {circuit &&
          `${upload.variables?.name}: ${formatCount(circuit.inputs, "input")} and ${formatCount(circuit.gates, "gate")}, of which ${formatInteger(circuit.and_gates)} AND.`}
      </Text>
      {/* The dialog's form must not submit the one that this field is in. */}
      <div onSubmit={(event) => event.stopPropagation()}>
        <WriteErrorDialog write={upload} title="The circuit was not uploaded" />
      </div>
    </Stack>
  );
}

import { Button, FileButton, Group, Input, Stack, Text, TextInput } from "@mantine/core";
import { type ReactNode, useId, useRef } from "react";
import { useCircuit } from "@/api/get-circuit";
import { useUploadCircuit } from "@/api/upload-circuit";
import { formatCount, formatInteger } from "@/lib/format-number";
import { useStoredDraft } from "@/lib/use-stored-draft";
import { Fold } from "./fold";
import { WriteErrorDialog } from "./write-error-dialog";

interface Props {
  /** The id of an uploaded circuit. */
  value: string;
  onChange: (value: string) => void;
  error?: ReactNode;
}

/** The files that this browser uploaded, by their circuits' ids. The server keeps no file name. */
const useFileNames = () => useStoredDraft<Record<string, string>>("circuit-files", {});

/** Names a circuit by its file, where this browser knows that, and by its inputs and gates. */
export function CircuitSummary({ id }: { id: string }) {
  const { data: circuit } = useCircuit(id);
  const [fileNames] = useFileNames();
  if (!circuit) return null;
  return (
    <>
      <b>{fileNames[id] ?? "An uploaded circuit"}</b>: {formatCount(circuit.inputs, "input")} and{" "}
      {formatCount(circuit.gates, "gate")}, of which {formatInteger(circuit.and_gates)} AND.
      {circuit.outputs > 1 && ` It has ${formatCount(circuit.outputs, "output bit")}.`}
    </>
  );
}

export function CircuitField({ value, onChange, error }: Props) {
  const [, setFileNames] = useFileNames();
  const upload = useUploadCircuit((id, file) => {
    setFileNames((names) => ({ ...names, [id]: file.name }));
    onChange(id);
  });
  const forgetFile = useRef<() => void>(null);
  const id = useId();
  function send(file: File | null) {
    // Otherwise a file that was refused and then mended could not be chosen again.
    forgetFile.current?.();
    if (file) upload.mutate(file);
  }
  return (
    <Stack gap={4}>
      <Input.Wrapper
        id={id}
        role="group"
        aria-labelledby={`${id}-label`}
        label="Circuit"
        labelElement="div"
        description="A file in Bristol Fashion"
        error={error}
      >
        <Group gap="xs" my={4}>
          <FileButton onChange={send} resetRef={forgetFile}>
            {(props) => (
              <Button
                {...props}
                variant="default"
                loading={upload.isPending}
                aria-describedby={error ? `${id}-error` : undefined}
              >
                Upload a file
              </Button>
            )}
          </FileButton>
          <Text
            role="status"
            aria-label="Uploaded circuit"
            size="sm"
            style={{ overflowWrap: "anywhere" }}
          >
            <CircuitSummary id={value} />
          </Text>
        </Group>
      </Input.Wrapper>
      <Fold label="Give a circuit by its id">
        <TextInput
          label="Circuit id"
          description="Of this or an earlier upload"
          value={value}
          onChange={({ target }) => onChange(target.value.trim())}
        />
      </Fold>
      {/* The dialog's form must not submit the one that this field is in. */}
      <div onSubmit={(event) => event.stopPropagation()}>
        <WriteErrorDialog write={upload} title="The circuit was not uploaded" />
      </div>
    </Stack>
  );
}

import { NativeSelect, Text, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { WorkloadField } from "@/api/types";
import { CircuitField } from "@/components/circuit-field";
import { PolicyField } from "@/components/policy-field";
import type { Draft } from "@/features/jobs/draft";
import { formatCount, formatInteger } from "@/lib/format-number";

interface Field {
  label: string;
  description?: string;
  placeholder?: string;
  value: string;
  error: ReactNode;
  /** The values that a list was read as. */
  reading?: (string | number)[];
  onChange: (value: string) => void;
}

// With the description below, inputs that stand side by side line up.
const ORDER: ("label" | "input" | "description" | "error")[] = [
  "label",
  "input",
  "error",
  "description",
];

const MAX_SHOWN_VALUES = 30;

/** Says how a list was read. Commas group the digits here, so dots part the values. */
function describeReading(values: (string | number)[]) {
  const shown = values
    .slice(0, MAX_SHOWN_VALUES)
    .map((value) => (typeof value === "number" ? formatInteger(value) : value));
  const rest = values.length > shown.length ? " …" : "";
  return `Read as ${formatCount(values.length, "value")}: ${shown.join(" · ")}${rest}`;
}

export function TextField({ onChange, reading = [], description, ...input }: Field) {
  return (
    <TextInput
      {...input}
      description={
        <>
          {reading.length > 0 && !input.error && (
            <Text span inherit display="block" fw={600} c="var(--mantine-color-text)">
              {describeReading(reading)}
            </Text>
          )}
          {description}
        </>
      }
      inputWrapperOrder={ORDER}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

/** Renders the input that suits a workload field's type. */
export function WorkloadInput({
  of,
  draft,
  reading,
  ...field
}: Field & { of: WorkloadField; draft: Draft }) {
  const { type, description, choices = [] } = of;
  const placeholder = String(of.default ?? "");
  if (of.id === "policy")
    return <PolicyField {...field} description={description} holds={draft.holds ?? ""} />;
  if (type === "circuit")
    return (
      <div data-field={of.id} tabIndex={-1}>
        <CircuitField {...field} />
      </div>
    );
  if (type === "choice") {
    const all = choices.join(", ");
    return (
      <NativeSelect
        {...field}
        description={description}
        inputWrapperOrder={ORDER}
        data={[...new Set(["", ...choices, all, field.value])].map((value) => ({
          value,
          label: value || `default${placeholder && ` (${placeholder})`}`,
        }))}
        onChange={({ target }) => field.onChange(target.value)}
      />
    );
  }
  return <TextField {...field} {...{ description, placeholder, reading }} />;
}

import { NativeSelect, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { WorkloadField } from "@/api/types";
import { CircuitField } from "@/components/circuit-field";
import { PolicyField } from "@/components/policy-field";
import type { Draft } from "@/features/jobs/draft";

interface Field {
  label: string;
  description?: string;
  placeholder?: string;
  value: string;
  error: ReactNode;
  onChange: (value: string) => void;
}

// With the description below, inputs that stand side by side line up.
const ORDER: ("label" | "input" | "description" | "error")[] = [
  "label",
  "input",
  "error",
  "description",
];

export function TextField({ onChange, ...input }: Field) {
  return (
    <TextInput
      {...input}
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
  ...field
}: Field & { of: WorkloadField; draft: Draft }) {
  const { type, description, choices = [] } = of;
  const placeholder = String(of.default ?? "");
  if (of.id === "policy")
    return <PolicyField {...field} description={description} holds={draft.holds ?? ""} />;
  if (type === "circuit") return <CircuitField {...field} />;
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
  return <TextField {...field} {...{ description, placeholder }} />;
}

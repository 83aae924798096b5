/** The inputs that the views share. Each sets one parameter of the URL. */
import {
  Button,
  Group,
  NativeSelect,
  type NativeSelectProps,
  TextInput,
  type TextInputProps,
} from "@mantine/core";
import type { SyntheticEvent } from "react";
import type { Option } from "@/lib/options";
import type { ParameterForm, UrlParameters } from "@/lib/url-parameters";

interface ParameterProps {
  form: ParameterForm;
  name: string;
  /** The value that the API used, which may be its default. */
  effectiveValue: string;
  /** Returns the other parameters that must change with this one. */
  linkedChanges?: (value: string) => UrlParameters;
}

/** A select that sets its parameter at once. */
export function ParameterSelect({
  form,
  name,
  effectiveValue,
  linkedChanges,
  options,
  ...select
}: ParameterProps & { options: Option[] } & Omit<NativeSelectProps, "form">) {
  const value = form.valueOf(name, effectiveValue);
  // A URL may hold what the list does not, and the control must not then show something else.
  const known = options.some((option) => option.value === value);
  return (
    <NativeSelect
      {...select}
      data={known ? options : [...options, { value, label: value }]}
      value={value}
      onChange={({ target }) =>
        form.choose({ ...linkedChanges?.(target.value), [name]: target.value })
      }
    />
  );
}

/** Stops a form's own submission, and returns its fields as text. */
export function submittedFields(event: SyntheticEvent<HTMLFormElement>) {
  event.preventDefault();
  return Object.fromEntries(new FormData(event.currentTarget)) as UrlParameters;
}

/** A text input that sets its parameter when "Set" is pressed. */
export function ParameterInput({
  form,
  name,
  effectiveValue,
  linkedChanges,
  ...input
}: ParameterProps & { label: string } & Omit<TextInputProps, "form">) {
  function submit(event: SyntheticEvent<HTMLFormElement>) {
    const value = submittedFields(event)[name]!.trim();
    form.choose({ ...linkedChanges?.(value), [name]: value });
  }
  return (
    <form key={effectiveValue} onSubmit={submit}>
      <Group gap={4} align="end" wrap="nowrap">
        <TextInput {...input} name={name} defaultValue={effectiveValue} flex={1} />
        <Button
          type="submit"
          variant="default"
          px="xs"
          flex="none"
          aria-label={`Set: ${input.label}`}
        >
          Set
        </Button>
      </Group>
    </form>
  );
}

/** The controls that the views share. Each sets one parameter of the address. */
import {
  Button,
  Group,
  NativeSelect,
  type NativeSelectProps,
  TextInput,
  type TextInputProps,
} from "@mantine/core";
import type { SyntheticEvent } from "react";
import type { Choices, Chooser } from "@/lib/address";
import type { Option } from "@/lib/options";

interface Control {
  form: Chooser;
  name: string;
  used: string;
  /** The other parameters that must change with this one. */
  also?: (value: string) => Choices;
}

export function Choice({
  form,
  name,
  used,
  also,
  options,
  ...select
}: Control & { options: Option[] } & Omit<NativeSelectProps, "form">) {
  const value = form.valueOf(name, used);
  // An address may hold what the list does not, and the control must not then show something else.
  const known = options.some((option) => option.value === value);
  return (
    <NativeSelect
      {...select}
      data={known ? options : [...options, { value, label: value }]}
      value={value}
      onChange={({ target }) => form.choose({ ...also?.(target.value), [name]: target.value })}
    />
  );
}

export function typedIn(event: SyntheticEvent<HTMLFormElement>) {
  event.preventDefault();
  return Object.fromEntries(new FormData(event.currentTarget)) as Choices;
}

export function Typed({
  form,
  name,
  used,
  also,
  ...input
}: Control & { label: string } & Omit<TextInputProps, "form">) {
  function submit(event: SyntheticEvent<HTMLFormElement>) {
    const value = typedIn(event)[name]!.trim();
    form.choose({ ...also?.(value), [name]: value });
  }
  return (
    <form key={used} onSubmit={submit}>
      <Group gap={4} align="end" wrap="nowrap">
        <TextInput {...input} name={name} defaultValue={used} flex={1} />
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

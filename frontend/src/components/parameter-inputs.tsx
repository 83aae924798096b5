/** The inputs that the views share. Each sets one parameter of the URL. */
import {
  NativeSelect,
  type NativeSelectProps,
  TextInput,
  type TextInputProps,
} from "@mantine/core";
import { useLayoutEffect, useRef, useState } from "react";
import type { Option } from "@/lib/options";
import { type ParameterForm, refusalOf, type UrlParameters } from "@/lib/url-parameters";
import { Message } from "./message";

interface ParameterProps {
  form: ParameterForm;
  name: string;
  /** The value that the API used, which may be its default. */
  effectiveValue: string;
  /** Returns the other parameters that must change with this one. */
  linkedChanges?: (value: string) => UrlParameters;
}

/** Shows the API's refusal under the control that can mend it. */
function errorOf(form: ParameterForm, name: string) {
  const text = refusalOf(form, name);
  return text && <Message text={text} />;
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
      error={errorOf(form, name)}
      onChange={({ target }) =>
        form.choose({ ...linkedChanges?.(target.value), [name]: target.value })
      }
    />
  );
}

/** A text input that sets its parameter on Enter or on leaving it, so no typed text is left behind. */
export function ParameterInput({
  form,
  name,
  effectiveValue,
  linkedChanges,
  ...input
}: ParameterProps & Omit<TextInputProps, "form">) {
  const value = form.valueOf(name, effectiveValue);
  // Typed text stays until the value that it replaces changes.
  const [typed, setTyped] = useState<{ text: string; over: string; sent?: boolean }>();
  if (typed && typed.over !== value && typed.sent) setTyped(undefined);
  // An answer may change the value under the cursor. Typing must replace it, and not add to it.
  const field = useRef<HTMLInputElement>(null);
  const untouched = typed ? undefined : value;
  useLayoutEffect(() => {
    if (untouched && field.current === document.activeElement) field.current?.select();
  }, [untouched]);
  function apply() {
    if (!typed || typed.sent) return;
    const text = typed.text.trim();
    if (text === value) return setTyped(undefined);
    setTyped({ text, over: value, sent: true });
    form.choose({ ...linkedChanges?.(text), [name]: text });
  }
  return (
    <TextInput
      {...input}
      ref={field}
      name={name}
      value={typed?.text ?? value}
      error={errorOf(form, name)}
      enterKeyHint="go"
      onChange={({ target }) => setTyped({ text: target.value, over: value })}
      onFocus={({ target }) => target.select()}
      onBlur={apply}
      onKeyDown={({ key }) => key === "Enter" && apply()}
    />
  );
}

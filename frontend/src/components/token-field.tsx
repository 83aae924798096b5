import { TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { SyntheticEvent } from "react";
import { replaceToken } from "@/api/client";
import { readToken } from "@/lib/token";
import { Message } from "./message";

/** Submits a form that has a `TokenField`. The token is stored only if the server accepts it. */
export function useTokenForm(onStored: () => void) {
  const { mutate, isPending, error } = useMutation({ mutationFn: replaceToken });
  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    const typed = new FormData(event.currentTarget).get("token") as string;
    // Of several calls, only the last one's `onSuccess` runs.
    mutate(readToken(typed), { onSuccess: onStored });
  }
  return { submit, checking: isPending, refusal: error?.message };
}

export function TokenField({ refusal }: { refusal?: string }) {
  return (
    <TextInput
      name="token"
      label="Token"
      description="Paste the token or the whole link. This browser keeps it."
      error={refusal && <Message text={refusal} />}
      errorProps={{ role: "alert" }}
      type="password"
      autoComplete="off"
      required
      withAsterisk={false}
      data-autofocus
    />
  );
}

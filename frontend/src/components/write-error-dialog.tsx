import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import type { UseMutationResult } from "@tanstack/react-query";
import type { SyntheticEvent } from "react";
import type { ApiError } from "@/api/client";
import { onSingleClick } from "@/lib/clicks";
import { Message } from "./message";
import { TokenField, useTokenForm } from "./token-field";

interface Props<Data, Variables> {
  write: UseMutationResult<Data, ApiError, Variables>;
  title: string;
}

/** Says why a write failed, asks for the token if that is why, and sends the same write again. */
export function WriteErrorDialog<Data, Variables>({ write, title }: Props<Data, Variables>) {
  if (!write.isError) return null;
  const { error, variables, mutate, reset } = write;
  return (
    // The second click of a double click lands outside the dialog that the first one opened.
    <Modal opened onClose={reset} closeOnClickOutside={false} title={title}>
      <RetryForm error={error} retry={() => mutate(variables)} />
    </Modal>
  );
}

function RetryForm({ error, retry }: { error: ApiError; retry: () => void }) {
  const token = useTokenForm(retry);
  const needsToken = error.status === 401 || error.status === 403;
  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    // React would pass it on to a form around the control that opened this dialog.
    event.stopPropagation();
    if (needsToken) token.submit(event);
    else retry();
  }
  return (
    <form onSubmit={submit}>
      <Stack>
        <Text role="alert" size="sm">
          <Message text={error.message} />
        </Text>
        {needsToken && <TokenField refusal={token.refusal} />}
        {(needsToken || !error.permanent) && (
          <Group justify="end">
            <Button type="submit" loading={token.checking} onClick={onSingleClick()}>
              Try again
            </Button>
          </Group>
        )}
      </Stack>
    </form>
  );
}

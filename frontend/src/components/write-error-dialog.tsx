import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import type { UseMutationResult } from "@tanstack/react-query";
import type { SyntheticEvent } from "react";
import type { ApiError } from "@/api/client";
import { Message } from "./message";
import { storeTypedToken, TokenField } from "./token-field";

interface Props<Data, Variables> {
  write: UseMutationResult<Data, ApiError, Variables>;
  title: string;
}

/** Says why a write failed, asks for the token if that is why, and sends the same write again. */
export function WriteErrorDialog<Data, Variables>({ write, title }: Props<Data, Variables>) {
  if (!write.isError) return null;
  const { error, variables, mutate, reset } = write;
  const needsToken = error.status === 401 || error.status === 403;
  function retry(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    // React would pass it on to a form around the control that opened this dialog.
    event.stopPropagation();
    if (needsToken) storeTypedToken(event.currentTarget);
    mutate(variables);
  }
  return (
    <Modal opened onClose={reset} title={title}>
      <form onSubmit={retry}>
        <Stack>
          <Text role="alert" size="sm">
            <Message text={error.message} />
          </Text>
          {needsToken && <TokenField />}
          {(needsToken || !error.permanent) && (
            <Group justify="end">
              <Button type="submit">Try again</Button>
            </Group>
          )}
        </Stack>
      </form>
    </Modal>
  );
}

import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import type { SyntheticEvent } from "react";
import { Message } from "@/components/message";
import { storeTypedToken, TokenField } from "@/components/token-field";
import { getToken, storeToken, TOKEN_HINT } from "@/lib/token";

export function TokenDialog({ opened, onClose }: { opened: boolean; onClose: () => void }) {
  const hasToken = Boolean(getToken());
  const queries = useQueryClient();
  function save(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    storeTypedToken(event.currentTarget);
    void queries.invalidateQueries();
    onClose();
  }
  function forget() {
    storeToken("");
    onClose();
  }
  return (
    <Modal
      opened={opened}
      onClose={onClose}
      title={`This browser has ${hasToken ? "a" : "no"} token`}
    >
      <form onSubmit={save}>
        <Stack>
          <Text size="sm">
            <Message
              text={`Jobs, snapshots and withdrawals take a token. Reading does only on a private server. ${TOKEN_HINT}`}
            />
          </Text>
          <TokenField />
          <Group justify="end">
            {hasToken && (
              <Button variant="default" onClick={forget}>
                Forget the token
              </Button>
            )}
            <Button type="submit">Save</Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

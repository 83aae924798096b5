import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import type { SyntheticEvent } from "react";
import { Message } from "@/components/message";
import { keepTypedToken, TokenField } from "@/components/token-field";
import { getToken, keepToken, WHERE_THE_TOKEN_IS } from "@/lib/token";

export function TokenDialog({ opened, onClose }: { opened: boolean; onClose: () => void }) {
  const kept = Boolean(getToken());
  const queries = useQueryClient();
  function save(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    keepTypedToken(event.currentTarget);
    void queries.invalidateQueries();
    onClose();
  }
  function forget() {
    keepToken("");
    onClose();
  }
  return (
    <Modal opened={opened} onClose={onClose} title={`This browser has ${kept ? "a" : "no"} token`}>
      <form onSubmit={save}>
        <Stack>
          <Text size="sm">
            <Message
              text={`Jobs, snapshots and withdrawals take a token. Reading does only on a private server. ${WHERE_THE_TOKEN_IS}`}
            />
          </Text>
          <TokenField />
          <Group justify="end">
            {kept && (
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

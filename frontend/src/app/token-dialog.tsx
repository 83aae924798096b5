import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { Message } from "@/components/message";
import { TokenField, useTokenForm } from "@/components/token-field";
import { getToken, storeToken, TOKEN_HINT } from "@/lib/token";
import { LinkToken } from "./link-token";

/** The ways in which a token comes in: typed into this dialog, or in a link. */
export function TokenDialog({ opened, onClose }: { opened: boolean; onClose: () => void }) {
  return (
    <>
      <LinkToken />
      <Modal
        opened={opened}
        onClose={onClose}
        title={`This browser has ${getToken() ? "a" : "no"} token`}
      >
        <TokenForm onDone={onClose} />
      </Modal>
    </>
  );
}

function TokenForm({ onDone }: { onDone: () => void }) {
  const queries = useQueryClient();
  const { submit, checking, refusal } = useTokenForm(() => {
    void queries.invalidateQueries();
    onDone();
  });
  function forget() {
    storeToken("");
    onDone();
  }
  return (
    <form onSubmit={submit}>
      <Stack>
        <Text size="sm">
          <Message
            text={`Jobs, snapshots and withdrawals take a token. Reading does only on a private server. ${TOKEN_HINT}`}
          />
        </Text>
        <TokenField refusal={refusal} />
        <Group justify="end">
          {getToken() && (
            <Button variant="default" onClick={forget}>
              Forget the token
            </Button>
          )}
          <Button type="submit" loading={checking}>
            Save
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

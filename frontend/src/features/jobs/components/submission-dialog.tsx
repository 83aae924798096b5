import { Button, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { type SyntheticEvent, useState } from "react";
import { Message } from "@/components/message";
import type { Submission } from "@/features/jobs/api/submit-job";
import { keepToken } from "@/lib/token";

/** Says why a job was not taken, asks for the token if that is why, and sends the same sweep again. */
export function SubmissionDialog({
  submission,
  opened,
}: {
  submission: Submission;
  opened: boolean;
}) {
  const [token, setToken] = useState("");
  const { error, variables: sweep } = submission;
  const needsToken = error?.status === 401;
  function retry(event: SyntheticEvent) {
    event.preventDefault();
    if (needsToken) keepToken(token);
    if (sweep) submission.mutate(sweep);
  }
  return (
    <Modal
      opened={opened}
      onClose={submission.reset}
      title="The job was not submitted"
      closeButtonProps={{ "aria-label": "Close" }}
      transitionProps={{ duration: 0 }}
      centered
    >
      <form onSubmit={retry}>
        <Stack>
          <Text role="alert" size="sm">
            <Message text={error?.message ?? ""} />
          </Text>
          {needsToken && (
            <TextInput
              label="Token"
              description="Paste the token or the whole link. This browser keeps it."
              type="password"
              autoComplete="off"
              required
              withAsterisk={false}
              data-autofocus
              value={token}
              onChange={(event) => setToken(event.target.value)}
            />
          )}
          <Group justify="end">
            <Button type="submit">Submit again</Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

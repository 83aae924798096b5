import { Alert } from "@mantine/core";
import { Message } from "@/components/message";
import { TextLink } from "@/components/text-link";

/** Says why no worker takes a job. The log after the first line is on the workers' page. */
export function ObstacleAlert({ text }: { text: string | null | undefined }) {
  if (!text) return null;
  return (
    <Alert color="yellow" py="xs">
      <Message text={text.split("\n")[0]!} /> <TextLink to="/testbeds">See the workers</TextLink>
    </Alert>
  );
}

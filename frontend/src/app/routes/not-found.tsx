import { Text } from "@mantine/core";
import { Page } from "@/components/page";
import { TextLink } from "@/components/text-link";

export function NotFoundRoute() {
  return (
    <Page title="No such page" lead="The link may have been cut short, or mistyped.">
      <Text>
        <TextLink to="/">Go to the leaderboard</TextLink>
      </Text>
    </Page>
  );
}

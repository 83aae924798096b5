import { Anchor } from "@mantine/core";
import { Link } from "react-router";
import { Page } from "@/components/page";

export function NotFoundRoute() {
  return (
    <Page title="No such page">
      <Anchor component={Link} to="/">
        Go to the leaderboard
      </Anchor>
    </Page>
  );
}

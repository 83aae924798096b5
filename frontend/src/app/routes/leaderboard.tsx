import { LiveResults } from "@/app/live-results";
import { Page } from "@/components/page";
import { LeaderboardResult } from "@/features/comparisons/components/leaderboard-result";
import { LiveView } from "@/features/comparisons/components/live-view";

export function LeaderboardRoute() {
  return (
    <Page title="Leaderboard">
      <LiveResults>
        <LiveView kind="leaderboard" result={LeaderboardResult} />
      </LiveResults>
    </Page>
  );
}

import { LiveResults } from "@/app/live-results";
import { Page } from "@/components/page";
import { LeaderboardResult } from "@/features/comparisons/components/leaderboard-result";
import { LiveView } from "@/features/comparisons/components/live-view";

export function LeaderboardRoute() {
  return (
    <Page
      title="Leaderboard"
      lead="Each scheme enters with its best measured placement and curve for your goal. All else is held equal."
    >
      <LiveResults>
        <LiveView kind="leaderboard" result={LeaderboardResult} />
      </LiveResults>
    </Page>
  );
}

import { LiveResults } from "@/app/live-results";
import { Page } from "@/components/page";
import { CompareViews } from "@/features/comparisons/components/compare-views";

export function CompareRoute() {
  return (
    <Page title="Compare">
      <LiveResults>
        <CompareViews />
      </LiveResults>
    </Page>
  );
}

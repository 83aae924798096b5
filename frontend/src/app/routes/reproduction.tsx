import { LiveResults } from "@/app/live-results";
import { Page } from "@/components/page";
import { ReproductionView } from "@/features/reproduction/components/reproduction-view";

export function ReproductionRoute() {
  return (
    <Page
      title="Reproduction"
      lead="What the papers claim, and whether it holds for pairbench's implementations."
    >
      <LiveResults>
        <ReproductionView />
      </LiveResults>
    </Page>
  );
}

import { LiveResults } from "@/app/live-results";
import { Page } from "@/components/page";
import { BlocksView } from "@/features/building-blocks/components/blocks-view";

export function BuildingBlocksRoute() {
  return (
    <Page
      title="Building blocks"
      lead="What one multiplication, hash or pairing costs, alone and in a batch."
    >
      <LiveResults>
        <BlocksView />
      </LiveResults>
    </Page>
  );
}

import { Page } from "@/components/page";
import { SnapshotList } from "@/features/comparisons/components/snapshot-list";

export function SnapshotsRoute() {
  return (
    <Page
      title="Snapshots"
      lead="Comparisons as they were when someone cited them. A snapshot never changes."
    >
      <SnapshotList />
    </Page>
  );
}

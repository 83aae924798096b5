import { useParams } from "react-router";
import { Page } from "@/components/page";
import { SnapshotView } from "@/features/comparisons/components/snapshot-view";

export function SnapshotRoute() {
  const { id = "" } = useParams();
  return (
    <Page title={`Snapshot ${id}`}>
      <SnapshotView id={id} />
    </Page>
  );
}

import { useParams } from "react-router";
import { SnapshotView } from "@/features/comparisons/components/snapshot-view";

export function SnapshotRoute() {
  const { id = "" } = useParams();
  return <SnapshotView id={id} />;
}

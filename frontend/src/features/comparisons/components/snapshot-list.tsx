import { Alert, Table } from "@mantine/core";
import { LoadMoreButton } from "@/components/load-more-button";
import { QueryResult } from "@/components/query-result";
import { TextLink } from "@/components/text-link";
import { useSnapshots } from "@/features/comparisons/api/list-snapshots";
import { formatDateTime } from "@/lib/format-text";

export function SnapshotList() {
  const query = useSnapshots();
  return (
    <QueryResult query={query} what="the snapshots">
      {(snapshots) =>
        snapshots.length ? (
          <>
            <Table aria-label="Snapshots">
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Snapshot</Table.Th>
                  <Table.Th>Made</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {snapshots.map(({ id, title, created_at }) => (
                  <Table.Tr key={id}>
                    <Table.Td>
                      <TextLink to={`/snapshots/${id}`}>{title}</TextLink>
                    </Table.Td>
                    <Table.Td miw={110}>{formatDateTime(created_at)}</Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
            <LoadMoreButton query={query} mr="auto">
              Show older snapshots
            </LoadMoreButton>
          </>
        ) : (
          <Alert role="note" title="No snapshots yet">
            To make one, press <b>Cite as a snapshot</b> under the{" "}
            <TextLink to="/">leaderboard</TextLink> or under any view of{" "}
            <TextLink to="/compare">Compare</TextLink>.
          </Alert>
        )
      }
    </QueryResult>
  );
}

import { Stack, Text } from "@mantine/core";
import { EarlierNotice } from "@/components/earlier-notice";
import { MeasureTarget } from "@/components/measure-button";
import { QueryResult } from "@/components/query-result";
import { usePublishedTables } from "@/features/reproduction/api/get-published-tables";
import { PublishedTableView } from "./published-table";

export function PublishedTables({ query }: { query: string }) {
  return (
    <QueryResult query={usePublishedTables(query)} what="the published tables">
      {(answer) => (
        <MeasureTarget conditions={answer} stale={answer.stale}>
          <Stack gap={6} mt="xs">
            <EarlierNotice of={answer} source={answer.source} renewal={answer.renewing_sweeps} />
            <Text size="sm" c="dimmed">
              Published figures come from another machine, so they are never ranked with ours.{" "}
              {answer.revision &&
                `Ours are ${answer.source} on testbed ${answer.testbed} at revision ${answer.revision}.`}
            </Text>
            {answer.tables.map((table) => (
              <details key={table.title}>
                <summary>{table.title}</summary>
                <PublishedTableView table={table} />
              </details>
            ))}
          </Stack>
        </MeasureTarget>
      )}
    </QueryResult>
  );
}

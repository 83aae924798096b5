import { Stack, Text } from "@mantine/core";
import { EarlierNotice } from "@/components/earlier-notice";
import { MeasureTarget } from "@/components/measure-button";
import { Opener } from "@/components/opener";
import { QueryResult } from "@/components/query-result";
import { usePublishedTables } from "@/features/reproduction/api/get-published-tables";
import { PublishedTableView } from "./published-table";

export function PublishedTables({ paper, query }: { paper: string; query: string }) {
  return (
    <QueryResult query={usePublishedTables(query)} what="the published tables">
      {(answer) => (
        <MeasureTarget conditions={answer} stale={answer.stale}>
          <Stack gap={6} pl="md">
            <EarlierNotice of={answer} source={answer.source} renewal={answer.renewing_sweeps} />
            <Text size="sm" c="dimmed">
              Published figures come from the paper's machine, and keep its units. Compare their
              ratios with ours, and never one figure with another.{" "}
              {answer.revision &&
                `Ours are ${answer.source === "shipped" ? "from the pairbench developers'" : `${answer.source} on`} ${answer.cpu_model}.`}
            </Text>
            {answer.tables.map((table, index) => (
              <Opener key={table.title} id={`${paper}.${index + 1}`} label={table.title}>
                <PublishedTableView table={table} />
              </Opener>
            ))}
          </Stack>
        </MeasureTarget>
      )}
    </QueryResult>
  );
}

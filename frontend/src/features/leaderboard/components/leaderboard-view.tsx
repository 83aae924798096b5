import { Button, Stack, Text } from "@mantine/core";
import { Link, useSearchParams } from "react-router";
import type { Catalog } from "@/api/types";
import { Loaded } from "@/components/loaded";
import { useLeaderboard } from "@/features/leaderboard/api/get-leaderboard";
import { type Choices, choicesOf, searchFor } from "@/features/leaderboard/choices";
import { ConditionsBar } from "./conditions-bar";
import { Filters } from "./filters";
import { GoalPicker } from "./goal-picker";
import { RankingChart } from "./ranking-chart";
import { RankingTable } from "./ranking-table";
import type { Measure } from "./types";
import { VerdictCard } from "./verdict-card";

export function LeaderboardView({ catalog, measure }: { catalog: Catalog; measure: Measure }) {
  const [search, setSearch] = useSearchParams();
  const query = useLeaderboard(search.toString());
  const waiting = query.isPlaceholderData;
  const wayOut = (
    <Button component={Link} to="/" variant="default">
      Reset the filters
    </Button>
  );
  return (
    <Loaded query={query} what="the leaderboard" wayOut={wayOut}>
      {(board) => {
        const family = catalog.families.find(({ id }) => id === board.conditions.family);
        const used = choicesOf(board, search);
        // Until the answer comes, the controls show what was asked. The figures keep their own labels.
        const asked = Object.keys(used).flatMap((name) =>
          search.getAll(name).map((value) => [name, value] as const),
        );
        const choices = waiting ? { ...used, ...Object.fromEntries(asked) } : used;
        const workloads = board.available.workloads.map(({ id }) => id);
        const fields = family?.workload_fields.map(({ id }) => id) ?? [];
        const choose = (change: Partial<Choices>) =>
          setSearch(searchFor({ ...choices, ...change }, search, workloads, fields));
        const shared = { catalog, board };
        return (
          <>
            <GoalPicker
              goals={family?.goals ?? []}
              value={choices.goal}
              onChange={(goal) => choose({ goal })}
            />
            <div aria-busy={waiting}>
              <VerdictCard {...shared} measure={measure} />
            </div>
            <ConditionsBar {...shared} />
            <Filters {...shared} choices={choices} choose={choose} />
            <Stack aria-busy={waiting}>
              <RankingTable {...shared} measure={measure} />
              {board.rows.length > 0 && (
                <>
                  <RankingChart {...shared} />
                  <Text size="sm" c="dimmed">
                    {board.caption}
                  </Text>
                </>
              )}
            </Stack>
          </>
        );
      }}
    </Loaded>
  );
}

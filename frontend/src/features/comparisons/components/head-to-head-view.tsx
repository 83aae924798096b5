import { Alert, Stack } from "@mantine/core";
import type { Comparisons } from "@/api/comparisons";
import { useComparison } from "@/api/get-comparison";
import { Choice } from "@/components/controls";
import { EarlierNotice } from "@/components/earlier-notice";
import { Loaded } from "@/components/loaded";
import { Measure, sweepsOf } from "@/components/measure";
import { TextLink } from "@/components/text-link";
import { SIDES } from "@/features/comparisons/choices";
import { useAddress } from "@/features/comparisons/use-address";
import { changed, cleared } from "@/lib/address";
import { describeCell, usePageCatalog } from "@/lib/catalog";
import { HeadToHeadResult } from "./head-to-head-result";
import { Share } from "./share";
import { Workbench } from "./workbench";

/**
 * The leaderboard fixes the conditions, and its first two rows are the sides to start with. The
 * trade-offs list every cell under those conditions, so no two on offer are incomparable.
 */
export function HeadToHeadView() {
  const catalog = usePageCatalog();
  const { search, parametersFor } = useAddress();
  const board = useComparison("leaderboard", parametersFor("leaderboard"));
  const { rows = [], question, conditions } = board.data ?? {};
  const place = { testbed: conditions?.testbed ?? "", revision: conditions?.revision ?? "" };
  const cells = useComparison(
    "trade-offs",
    conditions && parametersFor("trade-offs", { ...place, x: "", y: "" }),
  );
  const points = cells.data?.points ?? [];
  const options = points
    .map((p) => ({
      value: p.cell,
      label: describeCell(catalog, p),
    }))
    .sort((one, other) => one.label.localeCompare(other.label));
  const a = search.get("a") ?? rows[0]?.cell ?? "";
  const b = search.get("b") ?? [...rows, ...points].find(({ cell }) => cell !== a)?.cell ?? "";
  const asked = {
    a,
    b,
    goal: question?.goal.id ?? "",
    uses: String(question?.uses ?? ""),
    ...place,
  };
  const parameters = changed(new URLSearchParams(), {
    ...asked,
    vary: search.get("vary") ?? "",
    unit: search.get("unit") ?? "",
  });
  const duel = useComparison("head-to-head", a && b && question ? parameters : undefined);
  // The ratio follows the leaderboard, so that must be renewed. Chosen sides may not be on it.
  const chosen = search.has("a") || search.has("b");
  const renewalOf = ({ renewing_sweep }: Comparisons["head-to-head"]) => [
    ...sweepsOf(board.data?.renewing_sweep),
    ...sweepsOf(chosen ? renewing_sweep : null),
  ];
  const wayOut = (
    <TextLink to={`?${changed(search, cleared(SIDES))}`}>Compare the two best</TextLink>
  );
  return (
    <Workbench
      kind="head-to-head"
      query={board}
      controls={(form) =>
        b && (
          <>
            <Choice
              form={form}
              label="First"
              name="a"
              used={a}
              options={options}
              also={() => ({ b })}
            />
            <Choice
              form={form}
              label="Second"
              name="b"
              used={b}
              options={options}
              also={() => ({ a })}
            />
          </>
        )
      }
    >
      {(ranking, testbed) =>
        a && b ? (
          <Loaded query={duel} what="the ratio" wayOut={wayOut}>
            {(answer) => (
              <Stack gap="sm" aria-busy={duel.isPlaceholderData}>
                <HeadToHeadResult answer={answer} testbed={testbed} renewal={renewalOf(answer)} />
                {answer.stale && !ranking.stale && <div>{wayOut}</div>}
                <Share kind="head-to-head" parameters={parameters} />
              </Stack>
            )}
          </Loaded>
        ) : (
          <>
            <EarlierNotice of={ranking} source={ranking.conditions.source} />
            <Alert role="note">
              Head to head needs two results under these conditions.{" "}
              <Measure sweep={ranking.completing_sweep} label="Measure all" />
            </Alert>
          </>
        )
      }
    </Workbench>
  );
}

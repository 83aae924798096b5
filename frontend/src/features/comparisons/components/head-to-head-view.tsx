import { Alert, Stack } from "@mantine/core";
import type { Comparisons } from "@/api/comparisons";
import { useComparison } from "@/api/get-comparison";
import { EarlierNotice } from "@/components/earlier-notice";
import { MeasureButton, toSweepList } from "@/components/measure-button";
import { ParameterSelect } from "@/components/parameter-inputs";
import { QueryResult } from "@/components/query-result";
import { TextLink } from "@/components/text-link";
import { HEAD_TO_HEAD_PARAMETERS } from "@/features/comparisons/parameters";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import { describeCell, usePageCatalog } from "@/lib/catalog";
import { clearedParameters, withParameters } from "@/lib/url-parameters";
import { ComparisonLayout } from "./comparison-layout";
import { HeadToHeadResult } from "./head-to-head-result";
import { ShareControls } from "./share-controls";

/**
 * Compares two cells. The leaderboard fixes the conditions, and its first two rows are the default
 * sides. The options come from the trade-offs under those conditions, so any two are comparable.
 */
export function HeadToHeadView() {
  const catalog = usePageCatalog();
  const { search, parametersFor } = useComparisonUrl();
  const leaderboard = useComparison("leaderboard", parametersFor("leaderboard"));
  const { rows = [], question, conditions } = leaderboard.data ?? {};
  const provenance = { testbed: conditions?.testbed ?? "", revision: conditions?.revision ?? "" };
  const cells = useComparison(
    "trade-offs",
    conditions && parametersFor("trade-offs", { ...provenance, x: "", y: "" }),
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
    ...provenance,
  };
  const parameters = withParameters(new URLSearchParams(), {
    ...asked,
    vary: search.get("vary") ?? "",
    unit: search.get("unit") ?? "",
  });
  const headToHead = useComparison("head-to-head", a && b && question ? parameters : undefined);
  // The default sides come from the leaderboard, so renew that, and any chosen sides as well.
  const chosen = search.has("a") || search.has("b");
  const renewalOf = ({ renewing_sweep }: Comparisons["head-to-head"]) => [
    ...toSweepList(leaderboard.data?.renewing_sweep),
    ...toSweepList(chosen ? renewing_sweep : null),
  ];
  const recoveryAction = (
    <TextLink to={`?${withParameters(search, clearedParameters(HEAD_TO_HEAD_PARAMETERS))}`}>
      Compare the two best
    </TextLink>
  );
  return (
    <ComparisonLayout
      kind="head-to-head"
      query={leaderboard}
      controls={(form) =>
        b && (
          <>
            <ParameterSelect
              form={form}
              label="First"
              name="a"
              effectiveValue={a}
              options={options}
              linkedChanges={() => ({ b })}
            />
            <ParameterSelect
              form={form}
              label="Second"
              name="b"
              effectiveValue={b}
              options={options}
              linkedChanges={() => ({ a })}
            />
          </>
        )
      }
    >
      {(ranking, testbed) =>
        a && b ? (
          <QueryResult query={headToHead} what="the ratio" recoveryAction={recoveryAction}>
            {(answer) => (
              <Stack gap="sm" aria-busy={headToHead.isPlaceholderData}>
                <HeadToHeadResult answer={answer} testbed={testbed} renewal={renewalOf(answer)} />
                {answer.stale && !ranking.stale && <div>{recoveryAction}</div>}
                <ShareControls kind="head-to-head" parameters={parameters} />
              </Stack>
            )}
          </QueryResult>
        ) : (
          <>
            <EarlierNotice of={ranking} source={ranking.conditions.source} />
            <Alert role="note">
              Head to head needs two results under these conditions.{" "}
              <MeasureButton sweep={ranking.completing_sweep} label="Measure all" />
            </Alert>
          </>
        )
      }
    </ComparisonLayout>
  );
}

import { List, Switch, Table, Text } from "@mantine/core";
import type { Comparisons } from "@/api/comparisons";
import type { Catalog } from "@/api/types";
import { Fold } from "@/components/fold";
import { Marks } from "@/components/marks";
import {
  ColumnHeaders,
  CostValue,
  CurveName,
  formatCostInterval,
  RowSchemeName,
  UnmeasuredRows,
} from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { changesOfLead, scalingChart } from "@/features/comparisons/charts/scaling";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import {
  caveatSentences,
  describeFigure,
  describePlacement,
  goalInSentence,
  nameSchemes,
  quantityName,
} from "@/features/comparisons/words";
import { describeSchemeOnCurve, familyOf, usePageCatalog } from "@/lib/catalog";
import { footnotesOf } from "@/lib/charts";
import { costInGoalUnit, unitOf } from "@/lib/cost";
import {
  formatCount,
  formatInteger,
  formatMs,
  formatNumber,
  formatPercent,
} from "@/lib/format-number";
import { formatList } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { describeCount, whatItCounts } from "@/lib/workloads";
import { LogScalePlot } from "./log-scale-plot";
import { MethodNotes } from "./method-notes";
import { NotCounted, notCounted } from "./not-counted";
import { ResultFrame, type ResultProps } from "./result-frame";
import "./results.css";

type Scaling = Comparisons["scaling"];
type Series = Scaling["series"][number];
type Point = Series["points"][number];

const LEAST_MISS_SHOWN = 0.01;
const BEST_CURVES = "Each scheme is shown on the curves on which it is ever at its best.";

const describeOvertaking = (catalog: Catalog, { after, before }: Scaling["crossovers"][number]) =>
  `${describeSchemeOnCurve(catalog, after)} overtakes ${describeSchemeOnCurve(catalog, before)}`;

/** Names the leaders at the smallest and the largest measured size. */
function scalingVerdict(catalog: Catalog, answer: Scaling): string {
  const { series, sizes, size_field: field, question } = answer;
  const points = series.flatMap((each) => each.points);
  const measured = sizes.filter((size) => points.some((point) => point.size === size));
  if (!measured.length) return "Nothing has been measured at these sizes under these conditions.";
  const [first, last] = [measured[0]!, measured.at(-1)!];
  const at = (size: number) => `at ${describeCount(size, field)}`;
  const bestAt = (size: number) => points.filter((point) => point.best && point.size === size);
  const leaders = (size: number) => [...new Set(bestAt(size).map(({ name }) => name))];
  const lead = (size: number, alone: string, tied: string) =>
    `${nameSchemes(leaders(size))} ${leaders(size).length > 1 ? tied : alone}`;
  const costs = [...new Set([first, last])].map((size) => {
    const costs = bestAt(size).sort((one, other) => costInGoalUnit(one) - costInGoalUnit(other));
    return `${describeFigure(costs[0]!)} ${at(size)}`;
  });
  const changes = changesOfLead(answer);
  const [only] = changes.length === 1 ? changes : [];
  const evidence = [
    `The best is ${formatList(costs)}.`,
    only &&
      `${describeOvertaking(catalog, only)} at ${only.method ? "about " : ""}${describeCount(only.size, field)}.`,
    changes.length > 1 &&
      `The chart numbers ${changes.length} crossovers, at which another scheme or curve becomes the best.`,
    ...caveatSentences([first, last].flatMap(bestAt)),
  ];
  const alone = new Set(points.map(({ scheme }) => scheme)).size === 1;
  const opening = alone
    ? `${points[0]!.name} stands alone for ${goalInSentence(question.goal)}`
    : `${lead(first, "has", "tie for")} the ${goalInSentence(question.goal)}`;
  const [from, to] = [formatInteger(first), describeCount(last, field)];
  const leadsAsAtFirst = (size: number) => String(leaders(size)) === String(leaders(first));
  let claim = `${opening} ${at(first)}, and ${lead(last, "leads", "tie")} at ${formatInteger(last)}`;
  if (first === last) claim = `${opening} ${at(first)}`;
  else if (measured.every(leadsAsAtFirst)) claim = `${opening} from ${from} to ${to}`;
  else if (leadsAsAtFirst(last))
    claim = `${opening} at ${from} and ${to}, but not at every size between`;
  return [`${claim}.`, ...evidence].filter(Boolean).join(" ");
}

/** Leaves out the lines on which a scheme is never at its best, and their crossovers. */
function onBestCurves(answer: Scaling): Scaling {
  const series = answer.series.filter((each) => !each.never_best);
  const key = ({ scheme, curve }: { scheme: string; curve: string }) => `${scheme} ${curve}`;
  const kept = new Set(series.map(key));
  const crossovers = answer.crossovers.filter(
    ({ before, after }) => kept.has(key(before)) && kept.has(key(after)),
  );
  return { ...answer, series, crossovers };
}

export function ScalingResult(props: ResultProps<"scaling">) {
  const catalog = usePageCatalog();
  const { search, change } = useComparisonUrl();
  const all = search.get("lines") === "all";
  const answer = all ? props.answer : onBestCurves(props.answer);
  const lineCount = props.answer.series.length;
  const selection = answer.series.length < lineCount ? [BEST_CURVES] : [];
  const { series, sizes, missing, crossovers, size_field: field, question } = answer;
  const { family } = answer.conditions;
  const changes = changesOfLead(answer);
  const behind = crossovers.filter((each) => each.behind_the_lead);
  const points = series.flatMap((each) => each.points);
  const marks = marksOf(
    ...series.flatMap((s) => [...s.points, ...s.estimates, s.fit ?? {}]),
    ...crossovers,
    ...missing.map(() => null),
    ...(answer.declined ?? []),
  );
  const describe = (point: Point) => describePlacement(catalog, family, point);
  const placementsOf = (each: Series) => [...new Set(each.points.map(describe))];
  // The API words a verdict only where it varies a feature, and fits no line there.
  const fitted = !answer.verdict;
  const notes = [
    ...selection,
    `The table gives ${quantityName(question.goal)} by number of ${whatItCounts(field)}, over its 95\u00a0% interval.`,
    "Bold: the best at that size, with any that ties with it. –: not measured.",
    fitted
      ? "The slope is that of a straight line through the measured sizes, if the cost is known or seen to follow one."
      : "A scheme that takes only the plain policy is shown if it is the best of those, or if you name it. Nothing is estimated between the columns.",
    "At a crossover, one wins beyond noise at a measured size and the other at a larger one. A size given as “about” is estimated on linear axes.",
  ];
  const chart = series.some((each) => each.points.length + each.estimates.length > 0) && (
    <LogScalePlot
      chart={(log) => scalingChart(catalog, answer, log)}
      label="Scaling curves with interval bands"
      name="scaling"
      footnotes={[
        ...selection,
        ...notCounted(familyOf(catalog, family), question.goal),
        ...footnotesOf(points),
      ]}
    >
      {props.answer.series.some((each) => each.never_best) && (
        <Switch
          label={`All ${lineCount} lines, not only each scheme's best curves`}
          mr="md"
          checked={all}
          onChange={() => change({ lines: all ? "" : "all" })}
        />
      )}
    </LogScalePlot>
  );
  const verdict = answer.verdict ?? scalingVerdict(catalog, answer);
  return (
    <ResultFrame {...props} verdict={verdict} marks={marks} chart={chart}>
      <NotCounted family={familyOf(catalog, family)} goal={question.goal} />
      {changes.length > 0 && <Crossovers crossovers={changes} field={field} numbered />}
      <WideTable
        label="Scaling"
        head={
          <>
            <ColumnHeaders titles={["Scheme"]} />
            <ColumnHeaders
              right
              titles={[
                ...sizes.map((size) => `${describeCount(size, field)} (${unitOf(question.goal)})`),
                ...(fitted ? [`Slope (${unitOf(question.goal)} each)`] : []),
              ]}
            />
          </>
        }
      >
        {series.map((each) => (
          <Table.Tr key={each.scheme + each.curve} style={{ verticalAlign: "top" }}>
            <Table.Td>
              <RowSchemeName of={each} />
              <Text size="xs" c="dimmed" miw={120} style={{ whiteSpace: "normal" }}>
                <CurveName id={each.curve} />
                {placementsOf(each).length === 1 && `, ${placementsOf(each)[0]}`}
              </Text>
            </Table.Td>
            {sizes.map((size) => (
              <CostAtSizeCell
                key={size}
                series={each}
                size={size}
                describe={placementsOf(each).length > 1 ? describe : undefined}
              />
            ))}
            {fitted && (
              <SlopeCell fit={each.fit} format={question.goal.size_of ? formatBytes : formatMs} />
            )}
          </Table.Tr>
        ))}
        <UnmeasuredRows of={answer} span={sizes.length + (fitted ? 2 : 1)} />
      </WideTable>
      {behind.length > 0 && (
        <Fold label={`${formatCount(behind.length, "crossover")} behind the lead`}>
          <Crossovers crossovers={behind} field={field} />
        </Fold>
      )}
      <MethodNotes family={family} notes={notes} marks={marks} results={points} />
    </ResultFrame>
  );
}

function Crossovers({
  crossovers,
  field,
  numbered,
}: {
  crossovers: Scaling["crossovers"];
  field: string;
  numbered?: boolean;
}) {
  const catalog = usePageCatalog();
  return (
    <List type={numbered ? "ordered" : "unordered"} size="sm" aria-label="Crossovers">
      {crossovers.map((crossover, index) => (
        <List.Item key={index}>
          {describeOvertaking(catalog, crossover)} between {formatInteger(crossover.between[0])} and{" "}
          {describeCount(crossover.between[1], field)}
          {crossover.method && `, at about ${formatInteger(crossover.size)}`}
          <Marks marks={marksOf(crossover)} />
        </List.Item>
      ))}
    </List>
  );
}

interface CostAtSizeProps {
  series: Series;
  size: number;
  /** Words a point's placement, if it differs from size to size. */
  describe?: (point: Point) => string;
}

function CostAtSizeCell({ series: { points, estimates }, size, describe }: CostAtSizeProps) {
  const point = points.find((each) => each.size === size);
  const cost = point ?? estimates.find((each) => each.size === size);
  if (!cost) return <Table.Td ta="right">–</Table.Td>;
  return (
    <Table.Td ta="right">
      <CostValue cost={cost} column={[cost]} bold={point?.best} />
      <Text size="xs" c="dimmed">
        {point && formatCostInterval(point)}
        {point && describe && <span className="aside">{describe(point)}</span>}
      </Text>
      <Marks marks={marksOf(cost)} />
    </Table.Td>
  );
}

/** Formats bytes that a fit gives, which need not be whole. */
const formatBytes = (bytes: number) =>
  Number.isInteger(bytes) ? formatInteger(bytes) : formatNumber(bytes);

function SlopeCell({ fit, format }: { fit: Series["fit"]; format: (value: number) => string }) {
  if (!fit) return <Table.Td ta="right">–</Table.Td>;
  if (!fit.linear)
    return (
      <Table.Td ta="right" c="dimmed">
        not linear
      </Table.Td>
    );
  const [slope, low, high] = [fit.slope, ...fit.slope_interval].map(format);
  return (
    <Table.Td ta="right">
      {slope}
      <Text size="xs" c="dimmed">
        {low}–{high}
        {fit.worst_residual >= LEAST_MISS_SHOWN && (
          <span className="aside">misses by up to {formatPercent(fit.worst_residual)}</span>
        )}
      </Text>
      <Marks marks={marksOf(fit)} />
    </Table.Td>
  );
}

import { List, Table, Text } from "@mantine/core";
import type { Comparisons } from "@/api/comparisons";
import { Marks, TableNotes } from "@/components/marks";
import { Section } from "@/components/section";
import {
  ColumnHeaders,
  CostValue,
  CurveName,
  formatCostInterval,
  RowSchemeName,
  UnmeasuredRows,
} from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import { scalingChart } from "@/features/comparisons/charts/scaling";
import { describeSchemeOnCurve, usePageCatalog } from "@/lib/catalog";
import { quantityLabel, unitOf } from "@/lib/cost";
import { formatCount, formatInteger, formatNumber, formatPercent, toMs } from "@/lib/format-number";
import { formatList, formatPlacement } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { LogScalePlot } from "./log-scale-plot";
import { ResultFrame, type ResultProps } from "./result-frame";

type Scaling = Comparisons["scaling"];
type Series = Scaling["series"][number];

const describeSize = (size: number, field: string) =>
  field.endsWith("s") ? formatCount(size, field.slice(0, -1)) : `${field} ${formatInteger(size)}`;

function scalingVerdict({
  series,
  sizes,
  size_field,
  question,
  crossovers,
  completing_sweep,
}: Scaling): string {
  const points = series.flatMap((each) => each.points);
  const measured = sizes.filter((size) => points.some((point) => point.size === size));
  if (!measured.length) return "Nothing has been measured at these sizes under these conditions.";
  const bestAt = (size: number) =>
    formatList([...new Set(points.filter((p) => p.best && p.size === size).map((p) => p.name))]);
  const ends = [...new Set([measured[0]!, measured.at(-1)!])];
  const leaders = ends.map((size) => `${bestAt(size)} at ${describeSize(size, size_field)}`);
  const crossing = crossovers.length
    ? ` ${formatCount(crossovers.length, "crossover")} marked.`
    : "";
  return `${question.goal.name}${completing_sweep ? ", so far" : ""}: ${leaders.join("; ")}.${crossing}`;
}

export function ScalingResult(props: ResultProps<"scaling">) {
  const catalog = usePageCatalog();
  const { answer } = props;
  const { series, sizes, missing, crossovers, size_field: field, question } = answer;
  const marks = marksOf(
    ...series.flatMap((s) => [...s.points, ...s.estimates]),
    ...missing.map(() => null),
    ...(answer.declined ?? []),
  );
  const notes = [
    `${quantityLabel(question.goal)} by number of ${field}, over its 95\u00a0% interval and its placement.`,
    "Bold: the best at that size, with any that ties with it. –: not measured.",
    "The slope is that of a straight line through the measured sizes, if the cost is known or seen to follow one.",
  ];
  return (
    <ResultFrame {...props} verdict={scalingVerdict(answer)} marks={marks}>
      {series.length > 0 && (
        <LogScalePlot
          chart={(log) => scalingChart(catalog, answer, log)}
          label="Scaling curves with interval bands"
          name="scaling"
        />
      )}
      {crossovers.length > 0 && (
        <Section
          title="Crossovers"
          lead="The lead changes beyond noise between two measured sizes. Where it does is estimated on linear axes."
        >
          <List type="ordered" size="sm">
            {crossovers.map(({ before, after, between: [start, end], size }, index) => (
              <List.Item key={index}>
                {describeSchemeOnCurve(catalog, after)} overtakes{" "}
                {describeSchemeOnCurve(catalog, before)} between {formatInteger(start)} and{" "}
                {describeSize(end, field)}, at about {formatInteger(size)}
                <Marks marks={["interpolated"]} />
              </List.Item>
            ))}
          </List>
        </Section>
      )}
      <WideTable
        label="Scaling"
        head={
          <>
            <ColumnHeaders titles={["Scheme"]} />
            <ColumnHeaders
              right
              titles={[
                ...sizes.map((size) => `${describeSize(size, field)} (${unitOf(question.goal)})`),
                `Slope (${unitOf(question.goal)} each)`,
              ]}
            />
          </>
        }
      >
        {series.map((each) => (
          <Table.Tr key={each.scheme + each.curve} style={{ verticalAlign: "top" }}>
            <Table.Td>
              <RowSchemeName of={each} />
              <Text size="xs" c="dimmed">
                <CurveName id={each.curve} />
              </Text>
            </Table.Td>
            {sizes.map((size) => (
              <CostAtSizeCell key={size} series={each} size={size} />
            ))}
            <SlopeCell fit={each.fit} scale={question.goal.size_of ? (bytes) => bytes : toMs} />
          </Table.Tr>
        ))}
        <UnmeasuredRows of={answer} span={sizes.length + 2} />
      </WideTable>
      <TableNotes notes={notes} marks={marks} figures={series.flatMap(({ points }) => points)} />
    </ResultFrame>
  );
}

function CostAtSizeCell({ series: { points, estimates }, size }: { series: Series; size: number }) {
  const point = points.find((each) => each.size === size);
  const cost = point ?? estimates.find((each) => each.size === size);
  if (!cost) return <Table.Td ta="right">–</Table.Td>;
  return (
    <Table.Td ta="right">
      <CostValue cost={cost} column={[cost]} bold={point?.best} />
      <Text size="xs" c="dimmed">
        {point && `${formatCostInterval(point)} · ${formatPlacement(point)}`}
      </Text>
      <Marks marks={marksOf(cost)} />
    </Table.Td>
  );
}

function SlopeCell({ fit, scale }: { fit: Series["fit"]; scale: (value: number) => number }) {
  if (!fit) return <Table.Td ta="right">–</Table.Td>;
  if (!fit.linear)
    return (
      <Table.Td ta="right" c="dimmed">
        not linear
      </Table.Td>
    );
  const [slope, low, high] = [fit.slope, ...fit.slope_interval].map((value) =>
    formatNumber(scale(value)),
  );
  return (
    <Table.Td ta="right">
      {slope}
      <Text size="xs" c="dimmed">
        {low} to {high}
        <br />
        misses by up to {formatPercent(fit.worst_residual)}
      </Text>
    </Table.Td>
  );
}

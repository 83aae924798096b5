import { List, Table, Text } from "@mantine/core";
import type { Comparisons } from "@/api/comparisons";
import { AbsentRows, Amount, Curve, Heads, intervalOf, Scheme } from "@/components/cells";
import { Marks, Notes } from "@/components/marks";
import { Section } from "@/components/section";
import { WideTable } from "@/components/wide-table";
import { scalingFigure } from "@/features/comparisons/figures/scaling";
import { describeSchemeOnCurve, usePageCatalog } from "@/lib/catalog";
import { quantityOf, unitOf } from "@/lib/cost";
import { formatList, formatPlacement } from "@/lib/format";
import { formatCount, formatInteger, formatNumber, formatPercent, toMs } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";
import { Result, type ResultProps } from "./result";
import { ScalablePlot } from "./scalable-plot";

type Scaling = Comparisons["scaling"];
type Series = Scaling["series"][number];

const sizeOf = (size: number, field: string) =>
  field.endsWith("s") ? formatCount(size, field.slice(0, -1)) : `${field} ${formatInteger(size)}`;

function verdictOf({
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
  const leaders = ends.map((size) => `${bestAt(size)} at ${sizeOf(size, size_field)}`);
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
    `${quantityOf(question.goal)} by number of ${field}, over its 95\u00a0% interval and its placement.`,
    "Bold: the best at that size, with any that ties with it. –: not measured.",
    "The slope is that of a straight line through the measured sizes, if the cost is known or seen to follow one.",
  ];
  return (
    <Result {...props} verdict={verdictOf(answer)} marks={marks}>
      {series.length > 0 && (
        <ScalablePlot
          figure={(log) => scalingFigure(catalog, answer, log)}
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
            {crossovers.map(({ before, after, between: [start, end], size }, place) => (
              <List.Item key={place}>
                {describeSchemeOnCurve(catalog, after)} overtakes{" "}
                {describeSchemeOnCurve(catalog, before)} between {formatInteger(start)} and{" "}
                {sizeOf(end, field)}, at about {formatInteger(size)}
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
            <Heads titles={["Scheme"]} />
            <Heads
              right
              titles={[
                ...sizes.map((size) => `${sizeOf(size, field)} (${unitOf(question.goal)})`),
                `Slope (${unitOf(question.goal)} each)`,
              ]}
            />
          </>
        }
      >
        {series.map((each) => (
          <Table.Tr key={each.scheme + each.curve} style={{ verticalAlign: "top" }}>
            <Table.Td>
              <Scheme of={each} />
              <Text size="xs" c="dimmed">
                <Curve id={each.curve} />
              </Text>
            </Table.Td>
            {sizes.map((size) => (
              <AtSize key={size} series={each} size={size} />
            ))}
            <Slope fit={each.fit} scale={question.goal.size_of ? (bytes) => bytes : toMs} />
          </Table.Tr>
        ))}
        <AbsentRows of={answer} span={sizes.length + 2} />
      </WideTable>
      <Notes notes={notes} marks={marks} figures={series.flatMap(({ points }) => points)} />
    </Result>
  );
}

function AtSize({ series: { points, estimates }, size }: { series: Series; size: number }) {
  const point = points.find((each) => each.size === size);
  const cost = point ?? estimates.find((each) => each.size === size);
  if (!cost) return <Table.Td ta="right">–</Table.Td>;
  return (
    <Table.Td ta="right">
      <Amount cost={cost} column={[cost]} bold={point?.best} />
      <Text size="xs" c="dimmed">
        {point && `${intervalOf(point)} · ${formatPlacement(point)}`}
      </Text>
      <Marks marks={marksOf(cost)} />
    </Table.Td>
  );
}

function Slope({ fit, scale }: { fit: Series["fit"]; scale: (value: number) => number }) {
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

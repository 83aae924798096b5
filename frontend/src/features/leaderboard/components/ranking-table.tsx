import { Badge, Group, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Properties, Row } from "@/api/types";
import { SchemeName } from "@/components/scheme-name";
import { nameOf } from "@/lib/catalog";
import { decimalPadding, formatInterval, formatMs, formatPercent } from "@/lib/format";
import type { BoardProps, Measure } from "./types";

const hasBudget = (budget: string) => (row: Row) =>
  Object.values(row.operations).some((operation) => operation.budget === budget);

const FLAGS = [
  {
    name: "incomplete",
    meaning: "a variant that the goal needs is not measured on every curve asked for",
    on: (row: Row) => row.incomplete,
  },
  {
    name: "noisy",
    meaning: "the rounds disagreed, so the interval is wide",
    on: (row: Row) => row.noisy,
  },
  {
    name: "tables narrowed",
    meaning: "their window was cut to fit the budget that all schemes get",
    on: hasBudget("narrowed"),
  },
  {
    name: "budget exhausted",
    meaning: "not every table fitted the budget that all schemes get",
    on: hasBudget("exhausted"),
  },
];

export function RankingTable({ catalog, board, measure }: BoardProps & { measure: Measure }) {
  const { rows, missing, question } = board;
  const times = rows.map((row) => formatMs(row.time_ns!));
  const tied = (row: Row) => rows.some((other) => other !== row && other.rank === row.rank);
  return (
    <Table aria-label="Ranking" className="ranking" horizontalSpacing={6} withRowBorders={false}>
      {rows.length > 0 && (
        <Table.Caption ta="left" fz="xs">
          <b>=</b> ties with the fastest of its group: their intervals overlap
          {question.tolerance
            ? `, or they differ by less than ${formatPercent(question.tolerance)}`
            : ""}
          .
          {FLAGS.filter(({ on }) => rows.some(on)).map(({ name, meaning }) => (
            <div key={name}>
              <b>{name}</b>: {meaning}.
            </div>
          ))}
        </Table.Caption>
      )}
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={56}>Rank</Table.Th>
          <Table.Th>Scheme</Table.Th>
          <Table.Th visibleFrom="sm">Curve</Table.Th>
          <Table.Th visibleFrom="sm">Variants</Table.Th>
          <Table.Th ta="right">Time&nbsp;(ms)</Table.Th>
          <Table.Th ta="right" visibleFrom="sm">
            95&nbsp;% interval (ms)
          </Table.Th>
          <Table.Th ta="right">Increase</Table.Th>
        </Table.Tr>
      </Table.Thead>
      {rows.map((row, place) => {
        const time = formatMs(row.time_ns!);
        const interval = formatInterval(row.interval_ns!);
        const curve = nameOf(catalog.curves, row.curve);
        const variants = row.variants.join(", ") || "unnamed placement";
        return (
          <Table.Tbody key={row.scheme}>
            <Table.Tr>
              <Table.Td fw={600}>
                {row.rank}
                {tied(row) && "="}
              </Table.Td>
              <Table.Td>
                <SchemeName catalog={catalog} id={row.scheme} />
              </Table.Td>
              <Table.Td visibleFrom="sm">{curve}</Table.Td>
              <Table.Td visibleFrom="sm">{variants}</Table.Td>
              <Table.Td ta="right">
                <b data-padding={decimalPadding(time, times)}>{time}</b>
              </Table.Td>
              <Table.Td ta="right" visibleFrom="sm">
                {interval}
              </Table.Td>
              <Table.Td ta="right">
                {place === 0 ? "–" : `+${formatPercent(row.increase!)}`}
              </Table.Td>
            </Table.Tr>
            <Notes>
              <Text size="xs" hiddenFrom="sm" w="100%">
                95&nbsp;% interval {interval}&nbsp;ms
                <br />
                {curve} · {variants}
              </Text>
              <Text size="xs" c="dimmed">
                {describe(row.properties)} · {row.placements_tried} of {row.placements_total}{" "}
                placements tried
              </Text>
              {FLAGS.filter(({ on }) => on(row)).map(({ name }) => (
                <Badge key={name} color="gray">
                  {name}
                </Badge>
              ))}
              {row.completing_sweep && measure(row.completing_sweep, "Complete")}
            </Notes>
          </Table.Tbody>
        );
      })}
      {missing.map(({ scheme, properties, completing_sweep }) => (
        <Table.Tbody key={scheme}>
          <Table.Tr>
            <Table.Td>–</Table.Td>
            <Table.Td colSpan={6}>
              <Group gap={6}>
                <SchemeName catalog={catalog} id={scheme} />
                <Badge color="gray" ml="auto">
                  missing
                </Badge>
                {measure(completing_sweep, "Measure")}
              </Group>
            </Table.Td>
          </Table.Tr>
          <Notes>
            <Text size="xs" c="dimmed">
              {describe(properties)}
            </Text>
          </Notes>
        </Table.Tbody>
      ))}
    </Table>
  );
}

/** A row of their own, so that on a narrow screen they do not squeeze the figures. */
function Notes({ children }: { children: ReactNode }) {
  return (
    <Table.Tr>
      <Table.Td />
      <Table.Td colSpan={6} pt={0}>
        <Group gap="4px 6px">{children}</Group>
      </Table.Td>
    </Table.Tr>
  );
}

const describe = (properties: Properties) =>
  [
    `${properties.universe} universe`,
    properties.multi_use ? "multi-use" : "no multi-use",
    properties.random_oracle ? "random oracle" : "no random oracle",
    `${properties.security_model} security`,
    ...(properties.tracing ? ["tracing"] : []),
  ].join(", ");

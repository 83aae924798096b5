/** The cells that the tables share. */
import { Table, Text } from "@mantine/core";
import type { Cost, Declined, Missing } from "@/api/comparisons";
import { nameOf, usePageCatalog } from "@/lib/catalog";
import { formatCost } from "@/lib/cost";
import { decimalPadding, formatInterval } from "@/lib/format-number";
import { Marks } from "./marks";
import { Measure } from "./measure";
import { Message } from "./message";
import { SchemeName } from "./scheme-name";

/** By the answer's own name for it, which a snapshot keeps. */
export function Scheme({ of }: { of: { scheme: string; name: string } }) {
  return <SchemeName catalog={usePageCatalog()} id={of.scheme} name={of.name} />;
}

export const Curve = ({ id }: { id: string }) => nameOf(usePageCatalog().curves, id);

/** Its decimal point lines up with those of `column`. */
export function Amount({ cost, column, bold }: { cost: Cost; column: Cost[]; bold?: boolean }) {
  const text = formatCost(cost);
  return (
    <Text
      span
      inherit
      fw={bold ? 700 : undefined}
      data-padding={decimalPadding(text, column.map(formatCost))}
    >
      {text}
    </Text>
  );
}

export const intervalOf = ({ interval_ns }: Cost) =>
  interval_ns ? formatInterval(interval_ns) : "exact";

/** Two cells, to go under `CostHeads`. */
export function CostCells(props: Parameters<typeof Amount>[0]) {
  return (
    <>
      <Table.Td ta="right">
        <Amount {...props} />
      </Table.Td>
      <Table.Td c="dimmed">{intervalOf(props.cost)}</Table.Td>
    </>
  );
}

export function CostHeads({ title }: { title: string }) {
  return (
    <>
      <Table.Th ta="right">{title}</Table.Th>
      <Table.Th>95&nbsp;% interval</Table.Th>
    </>
  );
}

export const Heads = ({ titles, right }: { titles: string[]; right?: boolean }) =>
  titles.map((title) => (
    <Table.Th key={title} ta={right ? "right" : undefined}>
      {title}
    </Table.Th>
  ));

interface Absent {
  missing: Missing[];
  declined?: Declined[];
}

/** The schemes that have no figure. */
export function AbsentRows({ of: { missing, declined = [] }, span }: { of: Absent; span: number }) {
  return [...missing, ...declined].map((each) => (
    <Table.Tr key={each.scheme}>
      <Table.Td colSpan={span} style={{ whiteSpace: "normal" }}>
        <Scheme of={each} /> <Absence of={each} />
      </Table.Td>
    </Table.Tr>
  ));
}

/** The reason, or the button that fills the gap. */
export function Absence({ of }: { of: Missing | Declined }) {
  return "reason" in of ? (
    <Text span size="xs" c="dimmed">
      <Marks marks={["declined"]} /> <Message text={of.reason} />
    </Text>
  ) : (
    <>
      <Marks marks={["missing"]} /> <Measure sweep={of.completing_sweep} label="Measure" />
    </>
  );
}

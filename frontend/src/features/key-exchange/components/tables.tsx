import { Table, Text } from "@mantine/core";
import { Fragment } from "react";
import type { Cost } from "@/api/comparisons";
import { Marks, TableNotes } from "@/components/marks";
import {
  ColumnHeaders,
  CurveName,
  formatCostInterval,
  RowSchemeName,
} from "@/components/table-cells";
import { WideTable } from "@/components/wide-table";
import {
  type Breakdown,
  PARTIES,
  PHASES,
  totalOf,
} from "@/features/key-exchange/api/get-exchanges";
import { formatCost } from "@/lib/cost";
import { formatInteger, formatMs } from "@/lib/format-number";
import { formatId } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";

interface Props {
  rows: Breakdown[];
}

const SchemeHeaders = ({ rows }: Props) =>
  rows.map((row) => (
    <Table.Th key={row.scheme} ta="right">
      <RowSchemeName of={row} />
      <Text size="xs" c="dimmed">
        <CurveName id={row.curve} />
      </Text>
      <Marks marks={marksOf(row)} />
    </Table.Th>
  ));

function TimeRow({ titles, costs, bold }: { titles: string[]; costs: Cost[]; bold?: boolean }) {
  return (
    <Table.Tr fw={bold ? 700 : undefined}>
      {titles.map((title) => (
        <Table.Td key={title}>{title}</Table.Td>
      ))}
      {costs.map((cost, index) => (
        <Table.Td key={index} ta="right">
          <Marks marks={marksOf(cost)} /> {formatCost(cost)}{" "}
          <Text span size="xs" c="dimmed">
            ({formatCostInterval(cost)})
          </Text>
        </Table.Td>
      ))}
    </Table.Tr>
  );
}

export function StepTable({ rows }: Props) {
  const head = (
    <>
      <ColumnHeaders titles={["Party", "Phase", "Step"]} />
      <SchemeHeaders rows={rows} />
    </>
  );
  const steps = rows[0]!.steps.map((step, index) => ({
    ...step,
    costs: rows.map((row) => row.steps[index]!),
  }));
  const costs = steps.flatMap((step) => step.costs);
  return (
    <>
      <WideTable label="Time per step" head={head} verticalSpacing={3}>
        {PARTIES.flatMap((party) =>
          PHASES.map((phase) => (
            <Fragment key={party + phase}>
              {steps
                .filter((step) => step.party === party && step.phase === phase)
                .map((step) => (
                  <TimeRow
                    key={step.id}
                    titles={[formatId(party), phase, step.name]}
                    costs={step.costs}
                  />
                ))}
              <TimeRow
                titles={[formatId(party), phase, "Total"]}
                costs={rows.map((row) => totalOf(row, party, phase))}
                bold
              />
            </Fragment>
          )),
        )}
      </WideTable>
      <TableNotes
        notes={["Milliseconds, with 95 % intervals."]}
        marks={marksOf(...rows, ...costs)}
        figures={rows.flatMap(({ name, cost, steps }) =>
          [cost, ...steps].map(({ notes }) => ({ name, notes })),
        )}
      />
    </>
  );
}

const NumberCells = ({ texts }: { texts: string[] }) =>
  texts.map((text, index) => (
    <Table.Td key={index} ta="right">
      {text}
    </Table.Td>
  ));

export function MessageTable({ rows }: Props) {
  const head = (
    <>
      <ColumnHeaders titles={["Message", "From"]} />
      <SchemeHeaders rows={rows} />
    </>
  );
  return (
    <WideTable label="Bytes per message" head={head} verticalSpacing={3}>
      {rows[0]!.messages.map(({ number, sender, content }, index) => (
        <Table.Tr key={number}>
          <Table.Td>
            {number}. {content}
          </Table.Td>
          <Table.Td>{sender}</Table.Td>
          <NumberCells texts={rows.map((row) => formatInteger(row.messages[index]!.size_bytes))} />
        </Table.Tr>
      ))}
      <Table.Tr fw={700}>
        <Table.Td colSpan={2}>All traffic</Table.Td>
        <NumberCells texts={rows.map((row) => formatInteger(row.traffic_bytes))} />
      </Table.Tr>
    </WideTable>
  );
}

// The parts of the time on a link that rest on measured times.
const MEASURED_PARTS = ["computation_ns", "total_ns"];

export function LinkTable({ rows, batch }: Props & { batch: number }) {
  const waits = batch > 1 ? `, with the verification of all ${formatInteger(batch)} clients` : "";
  const parts = [
    ["computation_ns", `Online steps of both parties${waits}`],
    ["latency_ns", "Latency"],
    ["transfer_ns", "Transfer"],
    ["total_ns", "Modelled total"],
  ] as const;
  const head = (
    <>
      <ColumnHeaders titles={["Milliseconds"]} />
      <SchemeHeaders rows={rows} />
    </>
  );
  return (
    <WideTable label="Modelled time on the link" head={head} verticalSpacing={3}>
      {parts.map(([part, title]) => (
        <Table.Tr key={part} fw={part === "total_ns" ? 700 : undefined}>
          <Table.Td>{title}</Table.Td>
          {rows.map(({ scheme, link, link_noisy: noisy }) => (
            <Table.Td key={scheme} ta="right">
              {MEASURED_PARTS.includes(part) && <Marks marks={marksOf({ noisy })} />}{" "}
              {formatMs(link[part])}
            </Table.Td>
          ))}
        </Table.Tr>
      ))}
    </WideTable>
  );
}

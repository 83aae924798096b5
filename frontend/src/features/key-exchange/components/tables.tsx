import { Table, Text } from "@mantine/core";
import { Fragment } from "react";
import type { Cost } from "@/api/comparisons";
import { Curve, Heads, intervalOf, Scheme } from "@/components/cells";
import { Marks, Notes } from "@/components/marks";
import { WideTable } from "@/components/wide-table";
import {
  type Breakdown,
  PARTIES,
  PHASES,
  totalOf,
} from "@/features/key-exchange/api/get-exchanges";
import { formatCost } from "@/lib/cost";
import { formatId } from "@/lib/format";
import { formatInteger, formatMs } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";

interface Props {
  rows: Breakdown[];
}

const SchemeHeads = ({ rows }: Props) =>
  rows.map((row) => (
    <Table.Th key={row.scheme} ta="right">
      <Scheme of={row} />
      <Text size="xs" c="dimmed">
        <Curve id={row.curve} />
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
      {costs.map((cost, place) => (
        <Table.Td key={place} ta="right">
          <Marks marks={marksOf(cost)} /> {formatCost(cost)}{" "}
          <Text span size="xs" c="dimmed">
            ({intervalOf(cost)})
          </Text>
        </Table.Td>
      ))}
    </Table.Tr>
  );
}

export function StepTable({ rows }: Props) {
  const head = (
    <>
      <Heads titles={["Party", "Phase", "Step"]} />
      <SchemeHeads rows={rows} />
    </>
  );
  const steps = rows[0]!.steps.map((step, place) => ({
    ...step,
    costs: rows.map((row) => row.steps[place]!),
  }));
  const costs = steps.flatMap((step) => step.costs);
  const notes = new Set(costs.flatMap((cost) => cost.notes ?? []));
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
      <Notes
        notes={["Milliseconds, with 95 % intervals.", ...notes]}
        marks={marksOf(...rows, ...costs)}
      />
    </>
  );
}

const Figures = ({ texts }: { texts: string[] }) =>
  texts.map((text, place) => (
    <Table.Td key={place} ta="right">
      {text}
    </Table.Td>
  ));

export function MessageTable({ rows }: Props) {
  const head = (
    <>
      <Heads titles={["Message", "From"]} />
      <SchemeHeads rows={rows} />
    </>
  );
  return (
    <WideTable label="Bytes per message" head={head} verticalSpacing={3}>
      {rows[0]!.messages.map(({ number, sender, content }, place) => (
        <Table.Tr key={number}>
          <Table.Td>
            {number}. {content}
          </Table.Td>
          <Table.Td>{sender}</Table.Td>
          <Figures texts={rows.map((row) => formatInteger(row.messages[place]!.size_bytes))} />
        </Table.Tr>
      ))}
      <Table.Tr fw={700}>
        <Table.Td colSpan={2}>All traffic</Table.Td>
        <Figures texts={rows.map((row) => formatInteger(row.traffic_bytes))} />
      </Table.Tr>
    </WideTable>
  );
}

export function LinkTable({ rows, batch }: Props & { batch: number }) {
  const waits = batch > 1 ? `, with the verification of all ${batch} clients` : "";
  const parts = [
    ["computation_ns", `Online steps of both parties${waits}`],
    ["latency_ns", "Latency"],
    ["transfer_ns", "Transfer"],
    ["total_ns", "Modelled total"],
  ] as const;
  const head = (
    <>
      <Heads titles={["Milliseconds"]} />
      <SchemeHeads rows={rows} />
    </>
  );
  return (
    <WideTable label="Modelled time on the link" head={head} verticalSpacing={3}>
      {parts.map(([part, title]) => (
        <Table.Tr key={part} fw={part === "total_ns" ? 700 : undefined}>
          <Table.Td>{title}</Table.Td>
          <Figures texts={rows.map((row) => formatMs(row.link[part]))} />
        </Table.Tr>
      ))}
    </WideTable>
  );
}

import { Table, type TableProps } from "@mantine/core";
import type { ReactNode } from "react";

type Props = TableProps & { label: string; head: ReactNode };

/** A table that scrolls sideways, by keyboard too, where the page is too narrow for it. */
export function WideTable({ label, head, children, ...table }: Props) {
  return (
    <div className="wide-table" role="group" aria-label={label} tabIndex={0}>
      <Table aria-label={label} {...table}>
        <Table.Thead>
          <Table.Tr>{head}</Table.Tr>
        </Table.Thead>
        <Table.Tbody>{children}</Table.Tbody>
      </Table>
    </div>
  );
}

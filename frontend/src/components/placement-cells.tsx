import { Badge, Table } from "@mantine/core";
import { Formula } from "./formula";

export const ComponentHeaders = ({ components }: { components: string[] }) =>
  components.map((component) => (
    <Table.Th key={component} ta="center">
      <Formula text={component} />
    </Table.Th>
  ));

interface Props {
  components: string[];
  placement: Record<string, string>;
}

/** Renders each component's source group as a cell, to go under `ComponentHeaders`. */
export const GroupCells = ({ components, placement }: Props) =>
  components.map((component) => (
    <Table.Td key={component} ta="center" px={4}>
      <Badge variant={placement[component] === "g1" ? "default" : "filled"} miw="max-content">
        {placement[component]?.toUpperCase()}
      </Badge>
    </Table.Td>
  ));

import { Button, Group } from "@mantine/core";
import { Link } from "react-router";
import type { Catalog, Family } from "@/api/types";

/** Each starts the page afresh, since nothing chosen for one family fits another. */
export function FamilyLinks({ catalog, current }: { catalog: Catalog; current: Family }) {
  if (catalog.families.length < 2) return null;
  return (
    <Group component="nav" aria-label="Families" gap="xs">
      {catalog.families.map(({ id, name }) => (
        <Button
          key={id}
          component={Link}
          to={`?family=${id}`}
          variant={id === current.id ? "filled" : "default"}
          aria-current={id === current.id}
          size="xs"
        >
          {name}
        </Button>
      ))}
    </Group>
  );
}

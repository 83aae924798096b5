import { Button, Group } from "@mantine/core";
import { Link } from "react-router";
import type { Catalog, Family } from "@/api/types";
import { type UrlParameters, withParameters } from "@/lib/url-parameters";

interface Props {
  catalog: Catalog;
  current: Family;
  kept?: UrlParameters;
}

/** Links to each family. They drop all parameters but `kept`, since few carry over. */
export function FamilyLinks({ catalog, current, kept }: Props) {
  return (
    <Group component="nav" aria-label="Families" gap={6}>
      {catalog.families.map(({ id, name }) => (
        <Button
          key={id}
          component={Link}
          to={`?${withParameters(new URLSearchParams(), { ...kept, family: id })}`}
          variant={id === current.id ? "filled" : "default"}
          aria-current={id === current.id}
          size="xs"
          px="xs"
        >
          {name}
        </Button>
      ))}
    </Group>
  );
}

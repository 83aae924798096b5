import { Paper, SimpleGrid, Text } from "@mantine/core";
import type { Family } from "@/api/types";
import { TextLink } from "@/components/text-link";
import { draftOf } from "@/features/jobs/draft";

/** Links, so that going back restores what a preset replaced. */
export function Presets({ family }: { family: Family }) {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs" role="group" aria-label="Presets">
      {family.presets?.map(({ name, description, sweep }) => (
        <Paper key={name} withBorder p="xs" fz="sm">
          Preset:{" "}
          <TextLink to={`?${new URLSearchParams({ family: family.id, ...draftOf(sweep) })}`}>
            {name}
          </TextLink>
          <Text size="xs" c="dimmed">
            {description}
          </Text>
        </Paper>
      ))}
    </SimpleGrid>
  );
}

import { Paper, SimpleGrid, Text } from "@mantine/core";
import type { Family } from "@/api/types";
import { TextLink } from "@/components/text-link";
import { draftFromSweep } from "@/features/jobs/draft";

/** Lists a family's preset sweeps. They are links, so that going back restores the form. */
export function Presets({ family }: { family: Family }) {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs" role="group" aria-label="Presets">
      {family.presets?.map(({ name, description, sweep }) => (
        <Paper key={name} withBorder p="xs" fz="sm">
          Preset:{" "}
          <TextLink to={`?${new URLSearchParams({ family: family.id, ...draftFromSweep(sweep) })}`}>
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

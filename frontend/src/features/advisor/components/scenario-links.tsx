import { Paper, SimpleGrid, Text } from "@mantine/core";
import { TextLink } from "@/components/text-link";
import type { Scenario } from "@/features/advisor/types";

/** Lists the scenarios. They are links, so that going back restores the previous form. */
export function ScenarioLinks({ all, current }: { all: Scenario[]; current?: Scenario }) {
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }} spacing="xs" role="group" aria-label="Scenarios">
      {all.map(({ id, name, needs, parameters }) => (
        <Paper key={id} withBorder p="xs" fz="sm" className={id === current?.id ? "verdict" : ""}>
          <TextLink
            to={`?${new URLSearchParams({ scenario: id, ...parameters })}`}
            aria-current={id === current?.id}
          >
            {name}
          </TextLink>
          <Text size="xs" c="dimmed">
            {needs}
          </Text>
        </Paper>
      ))}
    </SimpleGrid>
  );
}

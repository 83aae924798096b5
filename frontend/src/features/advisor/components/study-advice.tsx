import { List, Paper, Table, Text } from "@mantine/core";
import { SchemeName } from "@/components/scheme-name";
import { Section } from "@/components/section";
import type { Advice, Scenario } from "@/features/advisor/types";
import { usePageCatalog } from "@/lib/catalog";
import { StandingBadge } from "./standing-badge";

interface Props {
  study: string;
  scenario: Scenario;
  advice: Advice;
  /** Whether the user has changed the scenario's parameters. */
  altered: boolean;
}

/** Sets the published study's recommendations for a scenario beside our ranking. */
export function StudyAdvice({ study, scenario, advice, altered }: Props) {
  const catalog = usePageCatalog();
  return (
    <Paper withBorder px="md" pb="sm">
      <Section
        title={`The study on ${scenario.name.toLowerCase()}`}
        lead={
          <>
            As published in <cite>{study}</cite>. It gives no figures for its needs, so the
            scenario's limits and goal are our reading{altered && ", and you have changed them"}.
          </>
        }
      >
        <Table aria-label="The study's recommendation" horizontalSpacing={0}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>It recommends</Table.Th>
              <Table.Th ta="right">In our ranking</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {scenario.recommended.map(({ scheme, why }) => (
              <Table.Tr key={scheme}>
                <Table.Td>
                  <SchemeName catalog={catalog} id={scheme} /> {why}
                </Table.Td>
                <Table.Td ta="right">
                  <StandingBadge advice={advice} scheme={scheme} />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
        <Text size="sm" fw={600}>
          Read it with care
        </Text>
        <List size="xs" c="dimmed" mt={-8}>
          {scenario.cautions.map((text) => (
            <List.Item key={text}>{text}</List.Item>
          ))}
        </List>
      </Section>
    </Paper>
  );
}

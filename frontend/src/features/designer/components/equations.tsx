import { Group, Paper, Text } from "@mantine/core";
import { Section } from "@/components/section";
import type { Plan } from "@/features/designer/types";
import { familyOf, nameOf, usePageCatalog } from "@/lib/catalog";
import { formatCount } from "@/lib/format-number";

type Equation = Plan["equations"][string][number];

function TypesetEquation({ equation: { runs } }: { equation: Equation }) {
  return (
    <div className="formula">
      {runs.map(({ text, italic, script }, i) => {
        const Tag = script ?? "span";
        return (
          <Tag
            key={i}
            style={{ fontStyle: italic ? "italic" : undefined, lineHeight: script ? 0 : undefined }}
          >
            {text}
          </Tag>
        );
      })}
    </div>
  );
}

/** Shows a description as it was read: its typeset equations, and the properties that follow. */
export function Equations({ plan }: { plan: Plan }) {
  const family = familyOf(usePageCatalog(), plan.family);
  const { universe, multi_use, random_oracle } = plan.properties;
  const traits = [
    family.name,
    `${universe} universe`,
    multi_use ? "multi-use" : "one use of each attribute",
    random_oracle ? "hashes to a group" : "no hash to a group",
    formatCount(plan.placements.length, "placement"),
    `fewest pairings: ${plan.pairings}`,
  ];

  return (
    <Section title="Equations" lead={traits.join(" · ")}>
      <Paper withBorder p="sm" role="group" aria-label="Equations">
        {Object.entries(plan.equations).map(([operation, equations]) => (
          <div key={operation}>
            <Text size="xs" fw={700} c="dimmed">
              {nameOf(family.operations, operation)}
            </Text>
            <Group gap="0 2em" mb={6} fz="sm">
              {equations.map((equation, i) => (
                <TypesetEquation key={i} equation={equation} />
              ))}
            </Group>
          </div>
        ))}
      </Paper>
    </Section>
  );
}

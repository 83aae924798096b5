import { Button, Group, Text } from "@mantine/core";
import { TextLink } from "@/components/text-link";
import { scenarioChanges, scenarioIn, typedLimits } from "@/features/advisor/scenarios";
import type { Guide } from "@/features/advisor/types";
import { formatList } from "@/lib/format-text";
import { useUrlParameters } from "@/lib/url-parameters";
import { currentParameters } from "@/lib/use-question-form";

export function ScenarioButtons({ guide }: { guide: Guide }) {
  const { search, choose } = useUrlParameters();
  const current = scenarioIn(guide, search);
  const typed = typedLimits(guide, search).map(({ name }) => name.toLowerCase());
  return (
    <Group role="group" aria-label="Scenarios" gap={6} fz="sm">
      Scenario
      {guide.scenarios.map((scenario) => (
        <Button
          key={scenario.id}
          variant={scenario === current ? "filled" : "default"}
          aria-pressed={scenario === current}
          title={scenario.needs}
          size="compact-sm"
          onClick={() => choose(scenarioChanges(guide, currentParameters(), scenario))}
        >
          {scenario.name}
        </Button>
      ))}
      {current && (
        <Text size="sm" c="dimmed" w="100%">
          {current.needs} {typed.length > 0 && `Your own limit holds for ${formatList(typed)}. `}
          <TextLink to={{ search: "" }}>Start afresh</TextLink>
        </Text>
      )}
    </Group>
  );
}

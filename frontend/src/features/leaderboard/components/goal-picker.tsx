import { Chip, Group } from "@mantine/core";
import type { Family } from "@/api/types";

interface Props {
  goals: Family["goals"];
  value: string;
  onChange: (goal: string) => void;
}

export function GoalPicker({ goals, value, onChange }: Props) {
  return (
    <Group role="radiogroup" aria-label="Goal" gap={6}>
      <Chip.Group multiple={false} value={value} onChange={onChange}>
        {goals.map(({ id, name }) => (
          <Chip
            key={id}
            name="goal"
            value={id}
            radius="sm"
            icon={null}
            styles={{ label: { paddingInline: 10 } }}
          >
            {name} ({id})
          </Chip>
        ))}
      </Chip.Group>
    </Group>
  );
}

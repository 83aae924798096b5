import { Button, Chip, Group, TextInput } from "@mantine/core";
import type { SyntheticEvent } from "react";
import type { Goal } from "@/api/comparisons";
import type { Family } from "@/api/types";
import { Choice, typedIn } from "@/components/controls";
import type { Form } from "@/features/comparisons/form";
import { allGoals } from "@/lib/catalog";
import { goalLabel, isWeighted } from "@/lib/cost";
import { isBlankOrZero } from "@/lib/split-list";

const MOST_SPREAD = 12;

const spell = (weights: Record<string, number | string>) =>
  Object.entries(weights)
    .filter(([, weight]) => !isBlankOrZero(String(weight)))
    .map((weight) => weight.join("="))
    .join();

/** The family's goals, and `current` even if it is none of them. */
export function goalOptions(family: Family, current: Goal) {
  const all = new Map([...allGoals(family), current].map((goal) => [goal.id, goal]));
  return [...all.values()].map((goal) => ({ value: goal.id, label: goalLabel(goal) }));
}

/** With `spread`, a wide screen shows every goal at once, unless there are too many. */
export function GoalPicker({ form, goal, ...wanted }: { form: Form; goal: Goal; spread: boolean }) {
  const { family } = form;
  const start = goal.size_of ? family.goals[0]! : goal;
  const custom = isWeighted(goal) ? goal.id : spell(start.weights ?? {});
  const options = [
    ...goalOptions(family, goal).filter(({ value }) => value !== custom),
    { value: custom, label: "Custom weights" },
  ];
  const spread = wanted.spread && options.length <= MOST_SPREAD;
  const choose = (goal: string) => form.choose({ goal, weights: "" });
  return (
    <>
      {spread && (
        <Group role="radiogroup" aria-label="Goal" gap={6} visibleFrom="sm">
          <Chip.Group multiple={false} value={form.valueOf("goal", goal.id)} onChange={choose}>
            {options.map(({ value, label }) => (
              <Chip
                key={label}
                name="goal"
                value={value}
                radius="sm"
                icon={null}
                styles={{ label: { paddingInline: 10 } }}
              >
                {label}
              </Chip>
            ))}
          </Chip.Group>
        </Group>
      )}
      <Choice
        form={form}
        label="Goal"
        name="goal"
        used={goal.id}
        options={options}
        also={() => ({ weights: "" })}
        hiddenFrom={spread ? "sm" : undefined}
      />
    </>
  );
}

export function Weights({ form, goal }: { form: Form; goal: Goal }) {
  function submit(event: SyntheticEvent<HTMLFormElement>) {
    const weights = spell(typedIn(event));
    const first = event.currentTarget.querySelector("input")!;
    first.setCustomValidity(weights ? "" : "Give some operation a weight above 0.");
    if (first.reportValidity()) form.choose({ goal: weights, weights: "" });
    first.setCustomValidity("");
  }
  return (
    <form key={goal.id} onSubmit={submit} aria-label="Weights: how often each operation runs">
      <Group gap="xs" align="end">
        {form.family.operations.map(({ id, name }) => (
          <TextInput
            key={id}
            label={name}
            name={id}
            type="number"
            min={0}
            max={1e9}
            step="any"
            size="xs"
            w={160}
            placeholder="0 times"
            defaultValue={goal.weights?.[id]}
          />
        ))}
        <Button type="submit" size="xs">
          Apply the weights
        </Button>
      </Group>
    </form>
  );
}

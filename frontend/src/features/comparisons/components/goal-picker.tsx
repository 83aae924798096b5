import { Button, Chip, Group, TextInput } from "@mantine/core";
import type { SyntheticEvent } from "react";
import type { Goal } from "@/api/comparisons";
import type { Family } from "@/api/types";
import { ParameterSelect, submittedFields } from "@/components/parameter-inputs";
import type { ComparisonForm } from "@/features/comparisons/form";
import { allGoals } from "@/lib/catalog";
import { goalLabel, isWeighted } from "@/lib/cost";
import { isBlankOrZero } from "@/lib/split-list";

const MAX_CHIPS = 12;

/** Writes weights as a goal's id, such as `keygen=1,decrypt=9`. Each stays as it was typed. */
const weightsToGoalId = (weights: Record<string, number | string>) =>
  Object.entries(weights)
    .filter(([, weight]) => !isBlankOrZero(String(weight)))
    .map((weight) => weight.join("="))
    .join();

/** Lists the family's goals as options, and `current` even if it is none of them. */
export function goalOptions(family: Family, current: Goal) {
  const all = new Map([...allGoals(family), current].map((goal) => [goal.id, goal]));
  return [...all.values()].map((goal) => ({ value: goal.id, label: goalLabel(goal) }));
}

/**
 * Selects a goal. With `asChips`, a wide screen shows all goals at once, if they are few enough.
 */
export function GoalPicker({
  form,
  goal,
  ...props
}: {
  form: ComparisonForm;
  goal: Goal;
  asChips: boolean;
}) {
  const { family } = form;
  const start = goal.size_of ? family.goals[0]! : goal;
  const custom = isWeighted(goal) ? goal.id : weightsToGoalId(start.weights ?? {});
  const options = [
    ...goalOptions(family, goal).filter(({ value }) => value !== custom),
    { value: custom, label: "Custom weights" },
  ];
  const asChips = props.asChips && options.length <= MAX_CHIPS;
  const choose = (goal: string) => form.choose({ goal, weights: "" });
  return (
    <>
      {asChips && (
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
      <ParameterSelect
        form={form}
        label="Goal"
        name="goal"
        effectiveValue={goal.id}
        options={options}
        linkedChanges={() => ({ weights: "" })}
        hiddenFrom={asChips ? "sm" : undefined}
      />
    </>
  );
}

export function WeightsForm({ form, goal }: { form: ComparisonForm; goal: Goal }) {
  function submit(event: SyntheticEvent<HTMLFormElement>) {
    const weights = weightsToGoalId(submittedFields(event));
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

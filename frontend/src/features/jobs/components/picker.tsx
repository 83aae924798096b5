import { Button, Checkbox, Group, Radio, SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import { splitNames } from "@/lib/split-list";

interface PickerOption {
  value: string;
  label: ReactNode;
  description?: string;
}

interface Props {
  label: string;
  description?: string;
  options: PickerOption[];
  /** Separated by commas. */
  value: string;
  error?: ReactNode;
  onChange: (value: string) => void;
}

const WRAPPER = { labelProps: { fw: 700 }, tabIndex: -1 };

/** A link may name something that is not on offer. It would be submitted, so it must be seen. */
const withChosen = (options: PickerOption[], value: string): PickerOption[] => [
  ...options,
  ...[...new Set(splitNames(value))]
    .filter((item) => !options.some((option) => option.value === item))
    .map((item) => ({ value: item, label: item })),
];

function Options({ of, children }: { of: PickerOption[]; children: ReactNode }) {
  return of.some((option) => option.description) ? (
    <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs" my={6}>
      {children}
    </SimpleGrid>
  ) : (
    <Group gap="10px 20px" my={6}>
      {children}
    </Group>
  );
}

/** Each of `wholes` stands for several options, so it is chosen alone. */
export function PickSeveral({ wholes, ...props }: Props & { wholes?: PickerOption[] }) {
  const { options, value, onChange, ...wrapper } = props;
  const chosen = splitNames(value);
  const offered = options.map((option) => option.value);
  const all = offered.every((item) => chosen.includes(item));
  const action = all ? "Clear" : "Select all";
  const isWhole = (item?: string) => wholes?.some((whole) => whole.value === item);
  function choose(items: string[]) {
    const added = items.find((item) => !chosen.includes(item));
    onChange(isWhole(added) ? added! : items.filter((item) => !isWhole(item)).join());
  }
  return (
    <Checkbox.Group {...WRAPPER} {...wrapper} pos="relative" value={chosen} onChange={choose}>
      {!wholes && (
        <Button
          variant="subtle"
          size="compact-xs"
          h={24}
          pos="absolute"
          top={0}
          right={0}
          aria-label={`${action}: ${wrapper.label}`}
          onClick={() => onChange(all ? "" : offered.join())}
        >
          {action}
        </Button>
      )}
      <Options of={options}>
        {withChosen([...(wholes ?? []), ...options], value).map((option) => (
          <Checkbox key={option.value} {...option} />
        ))}
      </Options>
    </Checkbox.Group>
  );
}

export function PickOne({ options, ...group }: Props) {
  return (
    <Radio.Group {...WRAPPER} {...group}>
      <Options of={options}>
        {withChosen(options, group.value).map((option) => (
          <Radio key={option.value} {...option} />
        ))}
      </Options>
    </Radio.Group>
  );
}

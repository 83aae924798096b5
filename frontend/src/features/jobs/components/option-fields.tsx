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
  /** The chosen values, separated by commas. */
  value: string;
  error?: ReactNode;
  onChange: (value: string) => void;
}

const WRAPPER = { labelProps: { fw: 700 }, tabIndex: -1 };

/** Adds chosen values that are not among the options. A link may name one, and it is submitted. */
const withChosen = (options: PickerOption[], value: string): PickerOption[] => [
  ...options,
  ...[...new Set(splitNames(value))]
    .filter((item) => !options.some((option) => option.value === item))
    .map((item) => ({ value: item, label: item })),
];

function OptionLayout({ of, children }: { of: PickerOption[]; children: ReactNode }) {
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

/** A group of checkboxes. Each of `exclusiveOptions`, such as "all", can only be chosen alone. */
export function CheckboxField({
  exclusiveOptions,
  ...props
}: Props & { exclusiveOptions?: PickerOption[] }) {
  const { options, value, onChange, ...wrapper } = props;
  const chosen = splitNames(value);
  const offered = options.map((option) => option.value);
  const all = offered.every((item) => chosen.includes(item));
  const action = all ? "Clear" : "Select all";
  const isExclusive = (item?: string) =>
    exclusiveOptions?.some((exclusive) => exclusive.value === item);
  function choose(items: string[]) {
    const added = items.find((item) => !chosen.includes(item));
    onChange(isExclusive(added) ? added! : items.filter((item) => !isExclusive(item)).join());
  }
  return (
    <Checkbox.Group {...WRAPPER} {...wrapper} pos="relative" value={chosen} onChange={choose}>
      {!exclusiveOptions && (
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
      <OptionLayout of={options}>
        {withChosen([...(exclusiveOptions ?? []), ...options], value).map((option) => (
          <Checkbox key={option.value} {...option} />
        ))}
      </OptionLayout>
    </Checkbox.Group>
  );
}

export function RadioField({ options, ...group }: Props) {
  return (
    <Radio.Group {...WRAPPER} {...group}>
      <OptionLayout of={options}>
        {withChosen(options, group.value).map((option) => (
          <Radio key={option.value} {...option} />
        ))}
      </OptionLayout>
    </Radio.Group>
  );
}

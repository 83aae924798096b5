import { Button, Checkbox, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { itemsOf } from "@/features/jobs/draft";

interface Props {
  label: string;
  description?: string;
  options: { value: string; label: ReactNode }[];
  /** Separated by commas. */
  value: string;
  error?: ReactNode;
  onChange: (value: string) => void;
}

export function Picker({ options, value, onChange, ...wrapper }: Props) {
  const chosen = itemsOf(value);
  const offered = options.map((option) => option.value);
  // A link may name something that is not on offer. It would be submitted, so it must be seen.
  const others = chosen
    .filter((item) => !offered.includes(item))
    .map((item) => ({ value: item, label: item }));
  const all = offered.every((item) => chosen.includes(item));
  const action = all ? "Clear" : "Select all";
  return (
    <Checkbox.Group
      {...wrapper}
      labelProps={{ fw: 700 }}
      value={chosen}
      onChange={(items) => onChange(items.join())}
    >
      <Group gap="10px 20px" my={6}>
        {[...options, ...others].map((option) => (
          <Checkbox key={option.value} {...option} />
        ))}
        {options.length > 3 && (
          <Button
            variant="subtle"
            size="compact-xs"
            h={24}
            aria-label={`${action}: ${wrapper.label}`}
            onClick={() => onChange(all ? "" : offered.join())}
          >
            {action}
          </Button>
        )}
      </Group>
    </Checkbox.Group>
  );
}

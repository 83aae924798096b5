import {
  Button,
  Checkbox,
  Fieldset,
  Group,
  NativeSelect,
  SimpleGrid,
  Stack,
  TextInput,
} from "@mantine/core";
import { type SyntheticEvent, useState } from "react";
import type { ApiError } from "@/api/client";
import type { Family } from "@/api/types";
import { Message } from "@/components/message";
import { submittedFields } from "@/components/parameter-inputs";
import type { Guide } from "@/features/advisor/types";
import { allGoals, usePageCatalog } from "@/lib/catalog";
import { goalLabel } from "@/lib/cost";
import { clearedParameters, type UrlParameters } from "@/lib/url-parameters";

const REQUIREMENTS = {
  tracing: "Traitors must be traced",
  adaptive: "Security must be adaptive",
};
const CUSTOM = "custom";

/** Lists the parameters whose errors are shown beside their inputs. */
export const fieldsWithInlineErrors = ({ quantities }: Guide) => [
  "users",
  "recipients",
  "goal",
  ...quantities.map(({ parameter }) => parameter),
];

interface Props {
  guide: Guide;
  family: Family;
  /** The fields' initial values. */
  given: UrlParameters;
  error: ApiError | null;
  onAsk: (choices: UrlParameters) => void;
}

export function RequirementsForm({ guide, family, given, error, onAsk }: Props) {
  const { security_bands: bands } = usePageCatalog();
  const goals = allGoals(family);
  const start = given.goal ?? family.default_goal;
  const [goal, setGoal] = useState(goals.some(({ id }) => id === start) ? start : CUSTOM);
  const field = (name: string) => ({
    name,
    defaultValue: given[name],
    autoComplete: "off",
    error: error?.field === name && <Message text={error.message.replace(`${name}: `, "")} />,
  });
  function submit(event: SyntheticEvent<HTMLFormElement>) {
    // A box that is not ticked is no part of a form's data.
    onAsk({ ...clearedParameters(Object.keys(REQUIREMENTS)), goal, ...submittedFields(event) });
  }
  return (
    <form onSubmit={submit} aria-label="Your application">
      <Stack gap="xs">
        <SimpleGrid cols={{ base: 2, md: 4 }} spacing="xs">
          <TextInput {...field("users")} label="Users" placeholder="1,000,000" />
          <TextInput {...field("recipients")} label="Recipients" placeholder="500, or 10%" />
          <NativeSelect
            name="security"
            label="Security band (bits)"
            defaultValue={given.security}
            data={bands}
          />
          <NativeSelect
            label="Goal"
            value={goal}
            onChange={({ target }) => setGoal(target.value)}
            data={[
              ...goals.map((each) => ({ value: each.id, label: goalLabel(each) })),
              { value: CUSTOM, label: "Custom weights" },
            ]}
          />
        </SimpleGrid>
        {goal === CUSTOM && (
          <TextInput
            {...field("goal")}
            label="Weights"
            description="How often each operation runs"
            defaultValue={goals.some(({ id }) => id === start) ? "encrypt=1, decrypt=1" : start}
          />
        )}
        <Fieldset legend="At most (leave empty for no limit)" p="xs" pt={0}>
          <SimpleGrid cols={{ base: 2, sm: 4, md: guide.quantities.length }} spacing="xs">
            {guide.quantities.map(({ parameter, name, is_size }) => (
              <TextInput
                key={parameter}
                {...field(parameter)}
                label={name}
                placeholder={is_size ? "B, KB, MB" : "ms, s, min"}
              />
            ))}
          </SimpleGrid>
        </Fieldset>
        <Group>
          {Object.entries(REQUIREMENTS).map(([name, label]) => (
            <Checkbox
              key={name}
              {...{ name, label }}
              value="true"
              defaultChecked={given[name] === "true"}
            />
          ))}
          <Button type="submit" ml="auto">
            Find what fits
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

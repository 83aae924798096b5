import { Checkbox, Fieldset, Group, SimpleGrid, Stack } from "@mantine/core";
import type { Family } from "@/api/types";
import { Fold } from "@/components/fold";
import { ParameterInput, ParameterSelect } from "@/components/parameter-inputs";
import type { Advice, Guide } from "@/features/advisor/types";
import { allGoals, usePageCatalog } from "@/lib/catalog";
import { THE_DEFAULT } from "@/lib/chosen-conditions";
import { goalLabel } from "@/lib/cost";
import { formatInteger, formatTime } from "@/lib/format-number";
import { plainOption } from "@/lib/options";
import { type ParameterForm, type UrlParameters, useUrlParameters } from "@/lib/url-parameters";
import { currentParameters } from "@/lib/use-question-form";

const NEEDS = {
  tracing: "Traitors must be traced",
  adaptive: "Security must be adaptive",
} as const;
const FIRST_WEIGHTS = "encrypt=1,decrypt=1";

const limitFields = ({ quantities }: Guide) => quantities.map(({ parameter }) => parameter);

/** Lists the parameters that have a control here. */
export const requirementFields = (guide: Guide) => [
  ...["users", "recipients", "security", "goal"],
  ...limitFields(guide),
];

interface Props {
  guide: Guide;
  family: Family;
  form: ParameterForm;
  latest?: Advice;
  /** Whether `latest` answers the URL's question. */
  answered: boolean;
}

export function RequirementsForm(props: Props) {
  const { family, form, latest } = props;
  const { security_bands: bands } = usePageCatalog();
  const { search } = useUrlParameters();
  const count = (field: string) =>
    latest ? formatInteger(latest.conditions.workload[field] as number) : "";
  // A share stays right when the users are changed.
  const typedCount = search.get("recipients")?.includes("%") === false;
  const isShare =
    latest && !typedCount && (search.has("recipients") || !latest.share.includes("."));
  const shown = { users: count("users"), recipients: isShare ? latest.share : count("recipients") };
  // Changing one of the two keeps the other as it is shown.
  const keep =
    (name: keyof typeof shown) =>
    (text: string): UrlParameters =>
      text && !currentParameters().has(name) ? { [name]: shown[name] } : {};

  const goals = allGoals(family).map((each) => ({ value: each.id, label: goalLabel(each) }));
  const goal = form.valueOf("goal", latest?.question.goal.id ?? family.default_goal);
  const isCustom = !goals.some(({ value }) => value === goal);
  const goalField = { name: "goal", effectiveValue: goal, linkedChanges: () => ({ weights: "" }) };
  return (
    <Stack role="group" aria-label="Your application" gap="xs">
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="xs">
        <ParameterInput
          form={form}
          name="users"
          label="Users"
          placeholder="1,000,000"
          effectiveValue={shown.users}
          linkedChanges={keep("recipients")}
        />
        <ParameterInput
          form={form}
          name="recipients"
          label="Recipients"
          placeholder="500, or 10%"
          effectiveValue={shown.recipients}
          linkedChanges={keep("users")}
        />
        <ParameterSelect
          form={form}
          name="security"
          label="Security band (bits)"
          effectiveValue={latest?.conditions.security ?? ""}
          options={[...(latest ? [] : [THE_DEFAULT]), ...bands.map(plainOption)]}
          linkedChanges={() => ({ curve: "" })}
        />
        <ParameterSelect
          {...goalField}
          // Weights show their refusal in their own field.
          form={{ ...form, refusal: isCustom ? null : form.refusal }}
          label="Goal"
          options={[...goals, { value: isCustom ? goal : FIRST_WEIGHTS, label: "Custom weights" }]}
        />
      </SimpleGrid>
      {isCustom && (
        <ParameterInput
          {...goalField}
          form={form}
          label="Weights"
          description="How often each operation runs"
        />
      )}
      <LimitsAndNeeds {...props} />
    </Stack>
  );
}

function LimitsAndNeeds({ guide, form, latest, answered }: Props) {
  const { search } = useUrlParameters();
  const read = answered ? latest?.application : undefined;
  const needs = Object.keys(NEEDS) as (keyof typeof NEEDS)[];
  const isNeeded = (name: keyof typeof NEEDS) => read?.[name] ?? search.get(name) === "true";
  // The fields keep the typed text, and the summary says how the server read it.
  const limits = guide.quantities.map(({ parameter, name, is_size }) => {
    const most = read?.limits.find((each) => each.parameter === parameter)?.most;
    const asRead = most && (is_size ? `${formatInteger(most)} bytes` : formatTime(most));
    const text = asRead || search.get(parameter);
    return text && `${name.toLowerCase()} at most ${text}`;
  });
  return (
    <Fold
      label="Your limits and needs"
      differences={[...limits, ...needs.filter(isNeeded).map((name) => NEEDS[name].toLowerCase())]}
      needsAttention={limitFields(guide).includes(form.refusal?.field ?? "")}
    >
      <Fieldset legend="At most (leave empty for no limit)" p="xs" pt={0}>
        <SimpleGrid cols={{ base: 2, sm: 4, md: guide.quantities.length }} spacing="xs">
          {guide.quantities.map(({ parameter, name, is_size }) => (
            <ParameterInput
              key={parameter}
              form={form}
              name={parameter}
              label={name}
              placeholder={is_size ? "B, KB, MB" : "ms, s, min"}
              effectiveValue={search.get(parameter) ?? ""}
            />
          ))}
        </SimpleGrid>
      </Fieldset>
      <Group>
        {needs.map((name) => (
          <Checkbox
            key={name}
            label={NEEDS[name]}
            checked={isNeeded(name)}
            onChange={({ target }) => form.choose({ [name]: target.checked ? "true" : "" })}
          />
        ))}
      </Group>
    </Fold>
  );
}

import { Group } from "@mantine/core";
import { ParameterInput } from "@/components/parameter-inputs";
import type { FilterProps } from "@/features/comparisons/form";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import type { UrlParameters } from "@/lib/url-parameters";

const goalInUrl = (search: URLSearchParams) => search.get("weights") ?? search.get("goal");

/** Returns the goal's id or, until the API has read it, the URL's text. */
export const goalAsked = ({ form, answer }: FilterProps, search: URLSearchParams) =>
  (!form.settled && goalInUrl(search)) || answer.question.goal.id;

/** Splits `keygen=1,decrypt=1,000` into each operation's weight, as it was typed. */
const splitWeights = (goal: string): UrlParameters =>
  Object.fromEntries(
    goal.split(/,(?=\w+=)/).map((weight) => weight.split("=", 2) as [string, string]),
  );

/** Shows a field for each operation's weight, if the goal is made of weights. */
export function WeightFields({ form, answer }: FilterProps) {
  const { search } = useComparisonUrl();
  const asked = goalAsked({ form, answer }, search);
  if (!asked.includes("=")) return null;
  function choose(change: UrlParameters) {
    // Leaving another field may have changed the URL since this was drawn.
    const now = goalInUrl(new URLSearchParams(location.search));
    const weights = Object.entries({
      ...splitWeights(now && now !== goalInUrl(search) ? now : asked),
      ...change,
    });
    const given = weights.filter(([, weight]) => weight);
    // The API explains that some weight must be above 0.
    const sent = given.length ? given : weights.map(([name]) => [name, "0"]);
    form.choose({ goal: sent.map((weight) => weight.join("=")).join(), weights: "" });
  }
  const [, field = null, message = ""] =
    /weight of (\w+) is (.*)/.exec(form.refusal?.message ?? "") ?? [];
  const refusal = { field, message: `this is ${message}` };
  const weightForm = { valueOf: (_: string, weight: string) => weight, choose, refusal };
  return (
    <Group role="group" aria-label="Weights: how often each operation runs" gap="xs" align="start">
      {form.family.operations.map(({ id, name }) => (
        <ParameterInput
          key={id}
          form={weightForm}
          label={name}
          name={id}
          effectiveValue={splitWeights(asked)[id] ?? ""}
          inputMode="decimal"
          size="xs"
          w={170}
          placeholder="0 times"
        />
      ))}
    </Group>
  );
}

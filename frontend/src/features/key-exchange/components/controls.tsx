import { SimpleGrid, Text } from "@mantine/core";
import { ParameterInput, ParameterSelect } from "@/components/parameter-inputs";
import { TestbedSelect } from "@/components/testbed-select";
import { TextLink } from "@/components/text-link";
import type { Exchanges } from "@/features/key-exchange/api/get-exchanges";
import { allGoals, familyOf, usePageCatalog } from "@/lib/catalog";
import { curveOption, plainOption, workloadOptions } from "@/lib/options";
import { pinnedTestbed } from "@/lib/testbeds";
import {
  clearedParameters,
  type ParameterForm,
  type UrlParameters,
  useUrlParameters,
} from "@/lib/url-parameters";

interface Props {
  form: ParameterForm;
  answer: Exchanges;
}

const workloadToParameters = (workload: object): UrlParameters =>
  Object.fromEntries(
    Object.entries(workload).map(([id, value]) => [id, [value].flat().join("\n")]),
  );

/**
 * Returns the controls' state. Any change also writes the conditions that the API used into the
 * URL. Otherwise a change of arithmetic could move the API to another workload unnoticed.
 */
export function useExchangeForm(answer: Exchanges, waiting: boolean): ParameterForm {
  const { conditions, available, stale, testbeds } = answer;
  const address = useUrlParameters();
  const { workload_fields } = familyOf(usePageCatalog(), conditions.family);
  const fields = workload_fields.map(({ id }) => id);
  const { security, arithmetic, workload, workload_id } = conditions;
  const known = (id?: string) => available.workloads.some((each) => each.id === id);
  function workloadWith(change: UrlParameters): UrlParameters {
    const id = change.workload ?? workload_id;
    // The API knows the ids of stored workloads only. Any other goes by its fields.
    return known(id) && !fields.some((field) => field in change)
      ? { ...clearedParameters(fields), workload: id }
      : { ...clearedParameters(fields), ...workloadToParameters(workload), workload: "" };
  }
  return {
    valueOf: (name, effectiveValue) =>
      waiting ? address.valueOf(name, effectiveValue) : effectiveValue,
    choose(change) {
      const pins = {
        security,
        arithmetic,
        ...pinnedTestbed(conditions, stale, testbeds),
        ...workloadWith(change),
      };
      // While a request is pending, `answer` is the previous one, and the URL is already pinned.
      const ofWorkload = ["workload", ...fields].some((name) => name in change);
      address.choose({ ...(waiting && !ofWorkload ? {} : pins), ...change });
    },
  };
}

export function ExchangeControls({ form, answer }: Props) {
  const catalog = usePageCatalog();
  const { conditions, question, available, testbeds } = answer;
  const { workload, workload_id } = conditions;
  const family = familyOf(catalog, conditions.family);
  const curves = catalog.curves.filter(({ pairing }) => pairing);
  const workloads = workloadOptions(available.workloads, workload_id, workload);
  const size = (name: string, label: string, effectiveValue: unknown) => (
    <ParameterInput
      form={form}
      name={name}
      label={label}
      effectiveValue={String(effectiveValue)}
      type="number"
      min={1}
      required
      withAsterisk={false}
      linkedChanges={(): UrlParameters => (name === "batch" ? { verification: "" } : {})}
    />
  );
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xs">
        <ParameterSelect
          form={form}
          label="Curve"
          name="curve"
          effectiveValue={question.curves.length === 1 ? question.curves[0]! : ""}
          options={[
            ...(question.curves.length > 1
              ? [{ value: "", label: `Best of band ${conditions.security}` }]
              : []),
            ...curves.map(curveOption),
          ]}
          linkedChanges={(curve) => ({
            security: curves.find(({ id }) => id === curve)?.security ?? conditions.security,
          })}
        />
        <ParameterSelect
          form={form}
          label="Arithmetic"
          name="arithmetic"
          effectiveValue={conditions.arithmetic}
          options={catalog.arithmetic.map(plainOption)}
          // Each arithmetic has a revision of its own.
          linkedChanges={() => ({ revision: "" })}
        />
        <TestbedSelect form={form} effectiveValue={conditions.testbed} testbeds={testbeds} />
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xs">
        <ParameterSelect
          form={form}
          label="Goal"
          name="goal"
          effectiveValue={question.goal.id}
          options={allGoals(family).map(({ id, name }) => ({
            value: id,
            label: name,
          }))}
        />
        <ParameterSelect
          form={form}
          label="Workload"
          name="workload"
          effectiveValue={workload_id}
          options={workloads}
        />
      </SimpleGrid>
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="xs">
        {"attributes" in workload && size("attributes", "Attributes", workload.attributes)}
        {"attributes" in workload && size("gates", "Gates", workload.gates)}
        {size("batch", "Clients in a batch", answer.batch)}
        <ParameterSelect
          form={form}
          label="Verification"
          name="verification"
          effectiveValue={String(workload.verification ?? "batched")}
          options={[
            { value: "batched", label: "One product of pairings" },
            { value: "separate", label: "Separate pairings" },
          ]}
          linkedChanges={() => ({ batch: "" })}
        />
      </SimpleGrid>
      <Text size="sm" c="dimmed">
        To measure your own policy, a circuit file or a distance from the server,{" "}
        <TextLink to={`/jobs/new?family=${family.id}`}>start a job</TextLink>.
      </Text>
    </>
  );
}

export function LinkControls({ form, answer: { link } }: Props) {
  const number = { form, type: "number", step: "any" };
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xs">
      <ParameterInput
        {...number}
        label="One-way latency (ms)"
        name="latency_ms"
        effectiveValue={String(link.latency_ms)}
        min={0}
      />
      <ParameterInput
        {...number}
        label="Bandwidth (Mbit/s)"
        name="bandwidth_mbps"
        effectiveValue={String(link.bandwidth_mbps)}
        min={0.001}
      />
      <ParameterSelect
        form={form}
        label="Round trips"
        name="flights"
        effectiveValue={String(link.flights)}
        options={[
          { value: "8", label: "4, as in the paper" },
          { value: "6", label: "3, with the toss sent early" },
        ]}
      />
    </SimpleGrid>
  );
}

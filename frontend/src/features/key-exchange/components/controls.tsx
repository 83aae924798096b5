import { SimpleGrid, Text } from "@mantine/core";
import { Choice, Typed } from "@/components/controls";
import { TestbedChoice } from "@/components/testbed-choice";
import { TextLink } from "@/components/text-link";
import type { Exchanges } from "@/features/key-exchange/api/get-exchanges";
import { type Choices, type Chooser, cleared, useChooser } from "@/lib/address";
import { allGoals, familyOf, usePageCatalog } from "@/lib/catalog";
import { curveOption, plainOption, workloadOptions } from "@/lib/options";
import { pinnedTestbed } from "@/lib/testbeds";

interface Props {
  form: Chooser;
  answer: Exchanges;
}

const asChoices = (workload: object): Choices =>
  Object.fromEntries(
    Object.entries(workload).map(([id, value]) => [id, [value].flat().join("\n")]),
  );

/**
 * Any change puts what the API used into the address. Left to its defaults, the API would move
 * to whatever is measured, and a change of arithmetic could change the workload unnoticed.
 */
export function useExchangeForm(answer: Exchanges, waiting: boolean): Chooser {
  const { conditions, available, stale, testbeds } = answer;
  const address = useChooser();
  const { workload_fields } = familyOf(usePageCatalog(), conditions.family);
  const fields = workload_fields.map(({ id }) => id);
  const { security, arithmetic, workload, workload_id } = conditions;
  const known = (id?: string) => available.workloads.some((each) => each.id === id);
  function workloadWith(change: Choices): Choices {
    const id = change.workload ?? workload_id;
    // The API knows the ids of stored workloads only. Any other goes by its fields.
    return known(id) && !fields.some((field) => field in change)
      ? { ...cleared(fields), workload: id }
      : { ...cleared(fields), ...asChoices(workload), workload: "" };
  }
  return {
    valueOf: (name, used) => (waiting ? address.valueOf(name, used) : used),
    choose(change) {
      const pins = {
        security,
        arithmetic,
        ...pinnedTestbed(conditions, stale, testbeds),
        ...workloadWith(change),
      };
      // While waiting, the answer is the one before, and the address is pinned already.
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
  const size = (name: string, label: string, used: unknown) => (
    <Typed
      form={form}
      name={name}
      label={label}
      used={String(used)}
      type="number"
      min={1}
      required
      withAsterisk={false}
      also={(): Choices => (name === "batch" ? { verification: "" } : {})}
    />
  );
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xs">
        <Choice
          form={form}
          label="Curve"
          name="curve"
          used={question.curves.length === 1 ? question.curves[0]! : ""}
          options={[
            ...(question.curves.length > 1
              ? [{ value: "", label: `Best of band ${conditions.security}` }]
              : []),
            ...curves.map(curveOption),
          ]}
          also={(curve) => ({
            security: curves.find(({ id }) => id === curve)?.security ?? conditions.security,
          })}
        />
        <Choice
          form={form}
          label="Arithmetic"
          name="arithmetic"
          used={conditions.arithmetic}
          options={catalog.arithmetic.map(plainOption)}
          // Each arithmetic has a revision of its own.
          also={() => ({ revision: "" })}
        />
        <TestbedChoice form={form} used={conditions.testbed} testbeds={testbeds} />
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xs">
        <Choice
          form={form}
          label="Goal"
          name="goal"
          used={question.goal.id}
          options={allGoals(family).map(({ id, name }) => ({
            value: id,
            label: name,
          }))}
        />
        <Choice
          form={form}
          label="Workload"
          name="workload"
          used={workload_id}
          options={workloads}
        />
      </SimpleGrid>
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="xs">
        {"attributes" in workload && size("attributes", "Attributes", workload.attributes)}
        {"attributes" in workload && size("gates", "Gates", workload.gates)}
        {size("batch", "Clients in a batch", answer.batch)}
        <Choice
          form={form}
          label="Verification"
          name="verification"
          used={String(workload.verification ?? "batched")}
          options={[
            { value: "batched", label: "One product of pairings" },
            { value: "separate", label: "Separate pairings" },
          ]}
          also={() => ({ batch: "" })}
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
      <Typed
        {...number}
        label="One-way latency (ms)"
        name="latency_ms"
        used={String(link.latency_ms)}
        min={0}
      />
      <Typed
        {...number}
        label="Bandwidth (Mbit/s)"
        name="bandwidth_mbps"
        used={String(link.bandwidth_mbps)}
        min={0.001}
      />
      <Choice
        form={form}
        label="Round trips"
        name="flights"
        used={String(link.flights)}
        options={[
          { value: "8", label: "4, as in the paper" },
          { value: "6", label: "3, with the toss sent early" },
        ]}
      />
    </SimpleGrid>
  );
}

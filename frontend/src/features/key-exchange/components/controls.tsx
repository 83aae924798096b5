import { SimpleGrid, Stack, Text } from "@mantine/core";
import { useTestbeds } from "@/api/list-testbeds";
import type { Family } from "@/api/types";
import { Fold } from "@/components/fold";
import { ParameterInput, ParameterSelect } from "@/components/parameter-inputs";
import { TestbedSelect } from "@/components/testbed-select";
import { TextLink } from "@/components/text-link";
import type { Exchanges } from "@/features/key-exchange/api/get-exchanges";
import { allGoals, usePageCatalog } from "@/lib/catalog";
import { formatInteger } from "@/lib/format-number";
import { curveOption, plainOption } from "@/lib/options";
import {
  describeChosenArithmetic,
  describeChosenTestbed,
  THE_DEFAULT,
} from "@/lib/chosen-conditions";
import { type ParameterForm, type UrlParameters, useUrlParameters } from "@/lib/url-parameters";
import { workloadOptions } from "@/lib/workloads";

const SIZE_FIELDS = ["attributes", "gates", "batch", "verification"];
const CONDITION_FIELDS = ["arithmetic", "testbed"];
const LINK_FIELDS = ["latency_ms", "bandwidth_mbps", "flights"];
const FOLDED_FIELDS = [...SIZE_FIELDS, ...CONDITION_FIELDS, ...LINK_FIELDS];
/** The parameters that have a control here. */
export const EXCHANGE_FIELDS = ["goal", "workload", "curve", ...FOLDED_FIELDS];

const ROUND_TRIPS = [
  { value: "8", label: "4, as in the paper" },
  { value: "6", label: "3, with the toss sent early" },
];

interface Props {
  family: Family;
  form: ParameterForm;
  latest?: Exchanges;
}

export function ExchangeControls(props: Props) {
  const { family, form, latest } = props;
  const curves = usePageCatalog().curves.filter(({ pairing }) => pairing);
  const { conditions, question, available } = latest ?? {};
  const curve = question?.curves.length === 1 ? question.curves[0]! : "";
  const anyCurve = {
    value: "",
    label: `Best of ${conditions ? `band ${conditions.security}` : "its band"}`,
  };
  return (
    <Stack role="group" aria-label="Your question" gap="xs">
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xs">
        <ParameterSelect
          form={form}
          label="Goal"
          name="goal"
          effectiveValue={question?.goal.id ?? family.default_goal}
          options={allGoals(family).map(({ id, name }) => ({ value: id, label: name }))}
          linkedChanges={() => ({ weights: "" })}
        />
        <ParameterSelect
          form={form}
          label="Workload"
          name="workload"
          effectiveValue={conditions?.workload_id ?? ""}
          options={
            conditions && available
              ? workloadOptions(
                  family,
                  available.workloads,
                  conditions.workload_id,
                  conditions.workload,
                )
              : [{ value: "", label: "As given below" }]
          }
        />
        <ParameterSelect
          form={form}
          label="Curve"
          name="curve"
          effectiveValue={curve}
          options={[anyCurve, ...curves.map(curveOption)]}
          linkedChanges={(chosen): UrlParameters => {
            const security = curves.find(({ id }) => id === chosen)?.security;
            return security ? { security } : {};
          }}
        />
      </SimpleGrid>
      <MoreChoices {...props} />
    </Stack>
  );
}

function MoreChoices({ family, form, latest }: Props) {
  const catalog = usePageCatalog();
  const { search } = useUrlParameters();
  const listed = useTestbeds(!latest).data ?? [];
  const testbeds = latest?.testbeds ?? listed;
  const { conditions, link } = latest ?? {};
  const workload = conditions?.workload ?? {};
  // A policy or a circuit has no sizes to set.
  const hasSizes = (name: string) =>
    !latest || "attributes" in workload || form.refusal?.field === name;
  const count = (value: unknown) => (typeof value === "number" ? formatInteger(value) : "");
  const input = (name: string, label: string, effectiveValue: string) => ({
    ...{ form, name, label, effectiveValue },
    placeholder: "The default",
  });
  const amount = (value?: number) => (value === undefined ? "" : String(value));
  const [latency, bandwidth] = [amount(link?.latency_ms), amount(link?.bandwidth_mbps)];
  return (
    <Fold
      label="Other sizes, conditions and your link"
      differences={[
        describeChosenArithmetic(conditions?.arithmetic),
        describeChosenTestbed(search, testbeds),
        search.has("latency_ms") && `latency ${form.valueOf("latency_ms", latency)} ms`,
        search.has("bandwidth_mbps") && `${form.valueOf("bandwidth_mbps", bandwidth)} Mbit/s`,
        link?.flights === 6 && "3 round trips",
      ]}
      needsAttention={FOLDED_FIELDS.includes(form.refusal?.field ?? "")}
    >
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="xs">
        {hasSizes("attributes") && (
          <ParameterInput {...input("attributes", "Attributes", count(workload.attributes))} />
        )}
        {hasSizes("gates") && (
          <ParameterInput {...input("gates", "Gates", count(workload.gates))} />
        )}
        <ParameterInput {...input("batch", "Clients in a batch", count(latest?.batch))} />
        <ParameterSelect
          form={form}
          label="Verification"
          name="verification"
          effectiveValue={String(workload.verification ?? "batched")}
          options={[
            { value: "batched", label: "One product of pairings" },
            { value: "separate", label: "Separate pairings" },
          ]}
        />
      </SimpleGrid>
      <SimpleGrid cols={{ base: 2, md: 5 }} spacing="xs">
        <ParameterSelect
          form={form}
          label="Arithmetic"
          name="arithmetic"
          effectiveValue={conditions?.arithmetic ?? ""}
          options={[...(latest ? [] : [THE_DEFAULT]), ...catalog.arithmetic.map(plainOption)]}
          // Each arithmetic has a revision of its own.
          linkedChanges={() => ({ revision: "" })}
        />
        <TestbedSelect
          form={form}
          effectiveValue={conditions?.testbed ?? null}
          testbeds={testbeds}
        />
        <ParameterInput {...input("latency_ms", "One-way latency (ms)", latency)} />
        <ParameterInput {...input("bandwidth_mbps", "Bandwidth (Mbit/s)", bandwidth)} />
        <ParameterSelect
          form={form}
          label="Round trips"
          name="flights"
          effectiveValue={String(link?.flights ?? ROUND_TRIPS[0]!.value)}
          options={ROUND_TRIPS}
        />
      </SimpleGrid>
      <Text size="sm" c="dimmed">
        To measure your own policy, a circuit file or a distance from the server,{" "}
        <TextLink to={`/jobs/new?family=${family.id}`}>start a job</TextLink>.
      </Text>
    </Fold>
  );
}

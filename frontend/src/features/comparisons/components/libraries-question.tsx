import { SimpleGrid, Stack, Text } from "@mantine/core";
import type { LibraryAnswer } from "@/api/comparisons";
import { Fold } from "@/components/fold";
import { InlineSelect } from "@/components/inline-select";
import { ParameterInput, ParameterSelect } from "@/components/parameter-inputs";
import { TestbedSelect } from "@/components/testbed-select";
import { allWorkloadFieldIds } from "@/features/comparisons/parameters";
import { MAIN_PROMISES } from "@/features/comparisons/promises";
import { allCurves, familyOf, nameOf, usePageCatalog } from "@/lib/catalog";
import { describeChosenTestbed } from "@/lib/chosen-conditions";
import { formatId } from "@/lib/format-text";
import { curveOption, optionsWithCoverage } from "@/lib/options";
import { clearedParameters, type ParameterForm, useUrlParameters } from "@/lib/url-parameters";
import { workloadOptions } from "@/lib/workloads";

const LEVELS = [
  { value: "", label: "Not needed" },
  { value: "partly", label: "At least partly" },
  { value: "yes", label: "Promised" },
];

interface Props {
  form: ParameterForm;
  answer: LibraryAnswer;
  /** Whether `answer` is that of the URL's question. */
  settled: boolean;
}

/** Shows the question as one sentence whose parts can be changed, and then its filters. */
export function LibrariesQuestion({ form: urlForm, answer, settled }: Props) {
  const catalog = usePageCatalog();
  const { search } = useUrlParameters();
  const { conditions, question, available, tasks, testbeds } = answer;
  const family = familyOf(catalog, conditions.family);
  const noWorkload = clearedParameters(["workload", ...allWorkloadFieldIds(catalog)]);
  // The task in view is written into the URL with a change, or the API could move to another.
  const pins = settled ? { family: family.id, task: question.task.id } : undefined;
  const form = { ...urlForm, choose: (change: object) => urlForm.choose({ ...pins, ...change }) };
  const refused = form.refusal?.field ?? "";
  const size = family.size_field;
  const curve = search.get("curve") ?? "";

  function chooseTask(key: string) {
    const [other, task] = key.split(" ");
    // Little of a question carries over to another family.
    const dropped = clearedParameters(["scheme", "library", "curve", "security", "open"]);
    form.choose({ ...(other !== family.id && { ...noWorkload, ...dropped }), family: other, task });
  }
  return (
    <Stack gap={6}>
      <Text component="div" role="group" aria-label="Question" fz={{ base: 17, sm: 20 }} lh={1.55}>
        Which library is the fastest for{" "}
        <InlineSelect
          label="Task"
          value={`${form.valueOf("family", family.id)} ${form.valueOf("task", question.task.id)}`}
          options={tasks.map(({ family, id, name }) => ({ value: `${family} ${id}`, label: name }))}
          invalid={["task", "family"].includes(refused)}
          onChange={chooseTask}
        />{" "}
        with{" "}
        <InlineSelect
          label="Workload"
          value={form.valueOf("workload", conditions.workload_id)}
          options={workloadOptions(
            family,
            available.workloads,
            conditions.workload_id,
            conditions.workload,
          )}
          invalid={refused in noWorkload}
          onChange={(workload) => {
            const { workload_id: shown, security } = conditions;
            if (workload !== shown) form.choose({ ...noWorkload, workload, security });
          }}
        />{" "}
        on curves with{" "}
        <InlineSelect
          label="Security"
          value={form.valueOf("security", conditions.security)}
          options={optionsWithCoverage(
            catalog.security_bands,
            available.security,
            (band) => `${band.replace("-", "–")} bits`,
          )}
          invalid={refused === "security"}
          onChange={(security) => form.choose({ security, curve: "" })}
        />{" "}
        of security?
      </Text>
      <Fold
        label="More filters"
        differences={[
          ...MAIN_PROMISES.map(
            ([name, title]) => search.get(name) && `${title}: ${search.get(name)}`,
          ),
          curve && nameOf(allCurves(catalog), curve),
          ...["library", "scheme"].map(
            (name) => search.has(name) && `only ${search.getAll(name).join(", ")}`,
          ),
          describeChosenTestbed(search, testbeds),
        ]}
        needsAttention={["curve", "testbed", size, ...MAIN_PROMISES.map(([name]) => name)].includes(
          refused,
        )}
      >
        <SimpleGrid cols={{ base: 2, sm: 3, md: 6 }} spacing="xs">
          {MAIN_PROMISES.map(([name, label]) => (
            <ParameterSelect
              key={name}
              {...{ form, name, label }}
              effectiveValue={question.promises[name] ?? ""}
              options={LEVELS}
            />
          ))}
          <ParameterSelect
            {...{ form, name: "curve", label: "Curve", effectiveValue: curve }}
            options={[
              { value: "", label: "Any of the band" },
              ...allCurves(catalog)
                .filter(({ id }) => catalog.adapters.some(({ curves }) => curves.includes(id)))
                .map(curveOption),
            ]}
            linkedChanges={(chosen) => ({ security: chosen ? "" : conditions.security })}
          />
          <ParameterInput
            {...{ form, name: size, label: formatId(size) }}
            effectiveValue={String(conditions.workload[size] ?? "")}
            linkedChanges={() => noWorkload}
          />
          <TestbedSelect form={form} effectiveValue={conditions.testbed} testbeds={testbeds} />
        </SimpleGrid>
      </Fold>
    </Stack>
  );
}

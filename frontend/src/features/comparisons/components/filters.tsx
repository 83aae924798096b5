import type { Comparison } from "@/api/comparisons";
import { ParameterInput, ParameterSelect } from "@/components/parameter-inputs";
import { TestbedSelect } from "@/components/testbed-select";
import type { ComparisonForm } from "@/features/comparisons/form";
import { allWorkloadFieldIds, conditionsOf } from "@/features/comparisons/parameters";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import { curvesOf, usePageCatalog } from "@/lib/catalog";
import { curveOption, workloadOptions } from "@/lib/options";
import { clearedParameters } from "@/lib/url-parameters";

export interface FilterProps {
  form: ComparisonForm;
  answer: Comparison;
}

/** Makes options, and labels the unmeasured ones. Choosing one leads to a button to measure it. */
export const optionsWithCoverage = (values: string[], measured = values) =>
  values.map((value) => ({
    value,
    label: measured.includes(value) ? value : `${value} (no data)`,
  }));

export function Filters({ form, answer }: FilterProps) {
  const catalog = usePageCatalog();
  const { search } = useComparisonUrl();
  const { security, testbed, workload = {}, workload_id } = conditionsOf(answer);
  const { available, testbeds = [] } = form.offers ?? {};
  const curves = curvesOf(catalog, form.family.id);
  const bandOf = (id: string) => curves.find((curve) => curve.id === id)?.security;
  return (
    <>
      <ParameterSelect
        form={form}
        label="Security band (bits)"
        name="security"
        effectiveValue={security}
        options={optionsWithCoverage(catalog.security_bands, available?.security)}
        linkedChanges={() => ({ curve: "" })}
      />
      <ParameterSelect
        form={form}
        label="Curve"
        name="curve"
        effectiveValue={search.get("curve") ? answer.question.curves.join() : ""}
        options={[{ value: "", label: "All of the band" }, ...curves.map(curveOption)]}
        linkedChanges={(curve) => ({ security: bandOf(curve) ?? security })}
      />
      {workload_id ? (
        <ParameterSelect
          form={form}
          label="Workload"
          name="workload"
          effectiveValue={workload_id}
          options={workloadOptions(available?.workloads ?? [], workload_id, workload)}
          linkedChanges={() => clearedParameters(allWorkloadFieldIds(catalog))}
        />
      ) : (
        <ParameterInput
          form={form}
          label="Sizes"
          name="sizes"
          effectiveValue={search.getAll("sizes").join()}
          placeholder="As measured"
          pattern=" *[1-9]\d*( *, *[1-9]\d*)* *"
          title="Such as 1, 10, 100"
        />
      )}
      <TestbedSelect form={form} effectiveValue={testbed} testbeds={testbeds} />
    </>
  );
}

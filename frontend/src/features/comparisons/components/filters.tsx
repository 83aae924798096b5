import type { Comparison } from "@/api/comparisons";
import { Choice, Typed } from "@/components/controls";
import { TestbedChoice } from "@/components/testbed-choice";
import { conditionsOf, workloadFields } from "@/features/comparisons/choices";
import type { Form } from "@/features/comparisons/form";
import { useAddress } from "@/features/comparisons/use-address";
import { cleared } from "@/lib/address";
import { curvesOf, usePageCatalog } from "@/lib/catalog";
import { curveOption, workloadOptions } from "@/lib/options";

export interface FilterProps {
  form: Form;
  answer: Comparison;
}

/** Values without measurements stay on offer: choosing one leads to the button that measures it. */
export const marked = (values: string[], measured = values) =>
  values.map((value) => ({
    value,
    label: measured.includes(value) ? value : `${value} (no data)`,
  }));

export function Filters({ form, answer }: FilterProps) {
  const catalog = usePageCatalog();
  const { search } = useAddress();
  const { security, testbed, workload = {}, workload_id } = conditionsOf(answer);
  const { available, testbeds = [] } = form.offers ?? {};
  const curves = curvesOf(catalog, form.family.id);
  const bandOf = (id: string) => curves.find((curve) => curve.id === id)?.security;
  return (
    <>
      <Choice
        form={form}
        label="Security band (bits)"
        name="security"
        used={security}
        options={marked(catalog.security_bands, available?.security)}
        also={() => ({ curve: "" })}
      />
      <Choice
        form={form}
        label="Curve"
        name="curve"
        used={search.get("curve") ? answer.question.curves.join() : ""}
        options={[{ value: "", label: "All of the band" }, ...curves.map(curveOption)]}
        also={(curve) => ({ security: bandOf(curve) ?? security })}
      />
      {workload_id ? (
        <Choice
          form={form}
          label="Workload"
          name="workload"
          used={workload_id}
          options={workloadOptions(available?.workloads ?? [], workload_id, workload)}
          also={() => cleared(workloadFields(catalog))}
        />
      ) : (
        <Typed
          form={form}
          label="Sizes"
          name="sizes"
          used={search.getAll("sizes").join()}
          placeholder="As measured"
          pattern=" *[1-9]\d*( *, *[1-9]\d*)* *"
          title="Such as 1, 10, 100"
        />
      )}
      <TestbedChoice form={form} used={testbed} testbeds={testbeds} />
    </>
  );
}

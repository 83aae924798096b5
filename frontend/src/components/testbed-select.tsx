import type { ListedTestbed } from "@/api/types";
import { testbedOption } from "@/lib/testbeds";
import { type ParameterForm, useUrlParameters } from "@/lib/url-parameters";
import { ParameterSelect } from "./parameter-inputs";

interface Props {
  form: ParameterForm;
  effectiveValue: string | null;
  testbeds: ListedTestbed[];
}

/** Selects a testbed. Once the URL names one, it also offers the API's default again. */
export function TestbedSelect({ form, effectiveValue, testbeds }: Props) {
  const named = useUrlParameters().search.has("testbed");
  const defaultOption = { value: "", label: named ? "The default" : "None yet" };
  return (
    <ParameterSelect
      form={form}
      label="Testbed"
      name="testbed"
      effectiveValue={effectiveValue ?? ""}
      options={[
        ...(named || !effectiveValue ? [defaultOption] : []),
        ...testbeds.map(testbedOption),
      ]}
      linkedChanges={() => ({ revision: "" })}
    />
  );
}

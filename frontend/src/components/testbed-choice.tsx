import type { ListedTestbed } from "@/api/types";
import { type Chooser, useChooser } from "@/lib/address";
import { testbedOption } from "@/lib/testbeds";
import { Choice } from "./controls";

interface Props {
  form: Chooser;
  used: string | null;
  testbeds: ListedTestbed[];
}

/** Once the address names a testbed, it also offers to leave the choice to the API again. */
export function TestbedChoice({ form, used, testbeds }: Props) {
  const named = useChooser().search.has("testbed");
  const open = { value: "", label: named ? "The default" : "None yet" };
  return (
    <Choice
      form={form}
      label="Testbed"
      name="testbed"
      used={used ?? ""}
      options={[...(named || !used ? [open] : []), ...testbeds.map(testbedOption)]}
      also={() => ({ revision: "" })}
    />
  );
}

import { Button, Group, NativeSelect, TextInput } from "@mantine/core";
import type { SyntheticEvent } from "react";
import type { WorkloadField } from "@/api/types";
import { typedIn } from "@/components/controls";
import { conditionsOf, shapingFields, workloadFields } from "@/features/comparisons/choices";
import { cleared } from "@/lib/address";
import { usePageCatalog } from "@/lib/catalog";
import { formatId } from "@/lib/format";
import type { FilterProps } from "./filters";

/** The fields are set together, since a change to one can leave another out of range. */
export function WorkloadForm({ form: { family, choose }, answer }: FilterProps) {
  const catalog = usePageCatalog();
  const { workload = {} } = conditionsOf(answer);
  // Scaling varies the size. The address still gets one, for the views that share it.
  const size = "sizes" in answer ? { [family.size_field]: String(answer.sizes.at(-1)) } : {};
  const fields = shapingFields(family).filter(({ id }) => !(id in size));
  function submit(event: SyntheticEvent<HTMLFormElement>) {
    choose({ ...cleared(["workload", ...workloadFields(catalog)]), ...size, ...typedIn(event) });
  }
  // An amount comes back as a count. As a round share of the size, it survives a change of that.
  const shown = ({ id, type }: WorkloadField) => {
    const percent = (100 * (workload[id] as number)) / (workload[family.size_field] as number);
    return type === "amount" && Number.isInteger(percent)
      ? `${percent}%`
      : String(workload[id] ?? "");
  };
  if (!fields.length) return null;
  return (
    <form key={JSON.stringify(workload)} onSubmit={submit} aria-label="Another workload">
      <Group gap="xs" align="end">
        {fields.map((field) => {
          const { id, type, description, choices = [], default: usual } = field;
          const input = {
            name: id,
            label: formatId(id),
            title: description,
            defaultValue: shown(field),
            w: 140,
          };
          return type === "choice" ? (
            <NativeSelect
              key={id}
              {...input}
              data={[{ value: "", label: "default" }, ...choices]}
            />
          ) : (
            <TextInput
              key={id}
              {...input}
              type={type === "integer" ? "number" : "text"}
              required={id === family.size_field}
              withAsterisk={false}
              placeholder={String(usual ?? "")}
            />
          );
        })}
        <Button type="submit" variant="default">
          Set the workload
        </Button>
      </Group>
    </form>
  );
}

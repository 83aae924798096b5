import { Button, Group, NativeSelect, TextInput } from "@mantine/core";
import type { SyntheticEvent } from "react";
import type { WorkloadField } from "@/api/types";
import { submittedFields } from "@/components/parameter-inputs";
import {
  allWorkloadFieldIds,
  conditionsOf,
  generatorFields,
} from "@/features/comparisons/parameters";
import { usePageCatalog } from "@/lib/catalog";
import { formatId } from "@/lib/format-text";
import { clearedParameters } from "@/lib/url-parameters";
import type { FilterProps } from "./filters";

/** Sets all workload fields together, since a change to one can put another out of range. */
export function WorkloadForm({ form: { family, choose }, answer }: FilterProps) {
  const catalog = usePageCatalog();
  const { workload = {} } = conditionsOf(answer);
  // Scaling varies the size. The URL still gets one, for the views that share it.
  const size = "sizes" in answer ? { [family.size_field]: String(answer.sizes.at(-1)) } : {};
  const fields = generatorFields(family).filter(({ id }) => !(id in size));
  function submit(event: SyntheticEvent<HTMLFormElement>) {
    choose({
      ...clearedParameters(["workload", ...allWorkloadFieldIds(catalog)]),
      ...size,
      ...submittedFields(event),
    });
  }
  // The API returns an amount as a count. Shown as a whole percentage, it scales with the size.
  const initialText = ({ id, type }: WorkloadField) => {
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
          const { id, type, description, choices = [], default: fieldDefault } = field;
          const input = {
            name: id,
            label: formatId(id),
            title: description,
            defaultValue: initialText(field),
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
              placeholder={String(fieldDefault ?? "")}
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

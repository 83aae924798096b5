import type { Family } from "@/api/types";
import { formatCount } from "./format-number";
import { formatFields, truncate } from "./format-text";
import type { Option } from "./options";

const MAX_LENGTH = 100;

/** Words a workload's label: "users: 1000; batch: 10" gives "1,000 users, batch 10". */
export function describeWorkloadLabel(family: Family, label: string): string {
  return label
    .split("; ")
    .map((part) => {
      const [, id = "", value = ""] = /^([\w ]+): (.*)$/s.exec(part) ?? [];
      const name = id.replaceAll("_", " ");
      const type = family.workload_fields.find(({ id }) => id === name.replaceAll(" ", "_"))?.type;
      if (type === "circuit") return `uploaded circuit ${value.slice(0, 4)}…`;
      if (type !== "integer" && type !== "amount") return part;
      if (!name.endsWith("s")) return `${name} ${value}`;
      return /^\d+$/.test(value) ? formatCount(+value, name.slice(0, -1)) : `${value} ${name}`;
    })
    .join(", ");
}

export const describeWorkload = (family: Family, fields: object) =>
  truncate(describeWorkloadLabel(family, formatFields(fields)), MAX_LENGTH);

/** Lists the measured workloads, followed by the current one if it is not among them. */
export function workloadOptions(
  family: Family,
  measured: { id: string; label: string }[],
  currentId: string,
  currentFields: object,
): Option[] {
  const options = measured.map(({ id, label }) => ({
    value: id,
    label: describeWorkloadLabel(family, label),
  }));
  return measured.some(({ id }) => id === currentId)
    ? options
    : [...options, { value: currentId, label: describeWorkload(family, currentFields) }];
}

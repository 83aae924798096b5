import type { Family } from "@/api/types";
import { formatCount } from "./format-number";
import { formatFields } from "./format-text";

/** Words a workload's label: "users: 1000; batch: 10" gives "1,000 users, batch 10". */
export function describeWorkloadLabel(family: Family, label: string): string {
  const counted = family.workload_fields.filter(({ type }) => ["integer", "amount"].includes(type));
  return label
    .split("; ")
    .map((part) => {
      const [, id = "", value = ""] = /^([\w ]+): (.*)$/s.exec(part) ?? [];
      const name = id.replaceAll("_", " ");
      if (!counted.some((field) => field.id === name.replaceAll(" ", "_"))) return part;
      if (!name.endsWith("s")) return `${name} ${value}`;
      return /^\d+$/.test(value) ? formatCount(+value, name.slice(0, -1)) : `${value} ${name}`;
    })
    .join(", ");
}

export const describeWorkload = (family: Family, fields: object) =>
  describeWorkloadLabel(family, formatFields(fields));

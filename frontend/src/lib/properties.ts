import type { Family, Properties } from "@/api/types";
import { formatId } from "./format-text";

export type Property = keyof Properties;

/** How each property reads in a list. False leaves it out. */
const PHRASES: Partial<Record<Property, (value: string | boolean) => string | false>> = {
  universe: (kind) => `${kind} universe`,
  multi_use: (has) => (has ? "multi-use" : "no multi-use"),
  random_oracle: (has) => (has ? "random oracle" : "no random oracle"),
  security_model: (model) => `${model} security`,
  identity_based: (is) => is && "identity-based",
  tracing: (has) => has && "tracing",
  submitted: () => false,
};

export const propertiesOf = (family: Family) => (family.properties ?? []) as Property[];

/** Lists the properties that a question about this family may filter by, its own among them. */
export const filterableProperties = (family: Family) => [
  ...new Set([...(Object.keys(PHRASES) as Property[]), ...propertiesOf(family)]),
];

export const propertyName = (id: Property) => formatId(id.replace(/_(?=use|based)/, "-"));

export const formatPropertyValue = (value: string | boolean | null | undefined) =>
  value === true ? "yes" : value === false ? "no" : (value ?? "not stated");

/** Words one property. One that has no phrase of its own reads as "name: value". */
export function describeProperty(id: Property, value: string | boolean) {
  return PHRASES[id]?.(value) ?? `${propertyName(id).toLowerCase()}: ${formatPropertyValue(value)}`;
}

export const describeProperties = (family: Family, properties: Properties) =>
  propertiesOf(family)
    .flatMap((id) => {
      const value = properties[id] ?? null;
      return (value !== null && describeProperty(id, value)) || [];
    })
    .join(", ");

import { Checkbox, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { ParameterInput, ParameterSelect } from "@/components/parameter-inputs";
import { conditionsOf } from "@/features/comparisons/parameters";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import { activeSchemes, hasPrecomputation, usePageCatalog } from "@/lib/catalog";
import { formatId } from "@/lib/format-text";
import {
  filterableProperties,
  formatPropertyValue,
  propertiesOf,
  type Property,
  propertyName,
} from "@/lib/properties";
import { splitNames } from "@/lib/split-list";
import type { UrlParameters } from "@/lib/url-parameters";
import { type FilterProps, optionsWithCoverage } from "./filters";
import { WorkloadForm } from "./workload-form";

const SUBMITTED_OPTIONS = [
  { value: "", label: "those listed" },
  { value: "true", label: "all, and no others" },
  { value: "false", label: "none" },
];

export function MoreFilters({ form, answer }: FilterProps) {
  const catalog = usePageCatalog();
  const { search } = useComparisonUrl();
  const { kind, family, offers } = form;
  const conditions = conditionsOf(answer);
  const { uses, properties = {}, schemes: chosen = [], owners: addedOwners = [] } = answer.question;
  const schemes = activeSchemes(catalog, family.id);
  // The layers are those of one scheme, and each has its own arithmetic and sharing.
  const comparesSchemes = kind !== "layers";
  const current = search.get("current") === "true";
  const owners = comparesSchemes
    ? [...new Set([...schemes.flatMap(({ owner }) => owner ?? []), ...addedOwners])].sort()
    : [];
  // Starts open if a filter in it changes which schemes or figures take part.
  const [open, setOpen] = useState(
    current ||
      (comparesSchemes && Object.keys(properties).length + chosen.length + addedOwners.length > 0),
  );
  const valuesOf = (name: Property) => [
    ...new Set(schemes.flatMap((s) => s.properties[name] ?? [])),
  ];
  const filters = filterableProperties(family).filter(
    (name) =>
      comparesSchemes &&
      (name in properties || (propertiesOf(family).includes(name) && valuesOf(name).length > 1)),
  );
  const methods = (["arithmetic", "sharing"] as const).filter(
    (name) => comparesSchemes && conditions[name],
  );
  const filterNames = [
    "another workload",
    filters.length > 0 && "properties",
    comparesSchemes && schemes.length > 1 && "schemes",
    owners.length > 0 && "owners",
    ...methods,
    hasPrecomputation(family) && "precomputation",
    "revision",
  ];
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <Text component="summary" size="sm">
        More filters: {filterNames.filter(Boolean).join(", ")}
      </Text>
      <Stack gap="xs" mt="xs">
        <WorkloadForm form={form} answer={answer} />
        <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }} spacing="xs" style={{ alignItems: "end" }}>
          {filters.map((name) => (
            <ParameterSelect
              key={name}
              form={form}
              label={name === "submitted" ? "Submitted schemes" : propertyName(name)}
              name={name}
              effectiveValue={String(properties[name] ?? "")}
              options={
                name === "submitted"
                  ? SUBMITTED_OPTIONS
                  : [
                      { value: "", label: "any" },
                      ...valuesOf(name).map((value) => ({
                        value: String(value),
                        label: formatPropertyValue(value),
                      })),
                    ]
              }
            />
          ))}
          {owners.length > 0 && (
            <ParameterSelect
              form={form}
              label="Add the schemes of"
              name="owner"
              effectiveValue={addedOwners.join()}
              options={[{ value: "", label: "nobody" }, ...optionsWithCoverage(owners)]}
              // Together, the two would ask for what one of them leaves out.
              linkedChanges={(): UrlParameters =>
                properties.submitted === false ? { submitted: "" } : {}
              }
            />
          )}
          {methods.map((name) => (
            <ParameterSelect
              key={name}
              form={form}
              label={formatId(name)}
              name={name}
              effectiveValue={conditions[name] ?? ""}
              options={optionsWithCoverage(catalog[name], offers?.available[name])}
              // Each arithmetic has a revision of its own.
              linkedChanges={(): UrlParameters => (name === "arithmetic" ? { revision: "" } : {})}
            />
          ))}
          {hasPrecomputation(family) && (
            <ParameterInput
              form={form}
              label="Spread precomputation over"
              name="uses"
              effectiveValue={String(uses ?? "")}
              type="number"
              min={1}
              placeholder="Number of uses"
            />
          )}
          <ParameterSelect
            form={form}
            label="Revision"
            name="revision"
            effectiveValue={search.get("revision") ?? ""}
            options={[
              { value: "", label: "The default" },
              ...optionsWithCoverage(offers?.available.revisions ?? []),
            ]}
            linkedChanges={(revision): UrlParameters =>
              revision ? { arithmetic: "", current: "" } : {}
            }
          />
        </SimpleGrid>
        <Checkbox
          label="Current figures only"
          description="Even where earlier ones cover more schemes"
          checked={current}
          onChange={({ target }) =>
            form.choose(target.checked ? { current: "true", revision: "" } : { current: "" })
          }
        />
        {comparesSchemes && schemes.length > 1 && (
          <Checkbox.Group
            label="Only these schemes"
            value={splitNames(form.valueOf("scheme", chosen.join()))}
            onChange={(ids) => form.choose({ scheme: ids.join() })}
          >
            <Group gap="sm" mt={4}>
              {schemes.map(({ id, name }) => (
                <Checkbox key={id} value={id} label={name} />
              ))}
            </Group>
          </Checkbox.Group>
        )}
      </Stack>
    </details>
  );
}

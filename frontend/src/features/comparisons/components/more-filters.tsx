import { Checkbox, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { Choice, Typed } from "@/components/controls";
import { conditionsOf } from "@/features/comparisons/choices";
import { useAddress } from "@/features/comparisons/use-address";
import type { Choices } from "@/lib/address";
import { hasTables, offeredSchemes, usePageCatalog } from "@/lib/catalog";
import { formatId } from "@/lib/format";
import {
  filterableProperties,
  inWords,
  propertiesOf,
  type Property,
  propertyName,
} from "@/lib/properties";
import { splitNames } from "@/lib/split-list";
import { type FilterProps, marked } from "./filters";
import { WorkloadForm } from "./workload-form";

const SUBMITTED = [
  { value: "", label: "those listed" },
  { value: "true", label: "all, and no others" },
  { value: "false", label: "none" },
];

export function MoreFilters({ form, answer }: FilterProps) {
  const catalog = usePageCatalog();
  const { search } = useAddress();
  const { kind, family, offers } = form;
  const conditions = conditionsOf(answer);
  const { uses, properties = {}, schemes: chosen = [], owners: invited = [] } = answer.question;
  const schemes = offeredSchemes(catalog, family.id);
  // The layers are those of one scheme, and each has its own arithmetic and sharing.
  const several = kind !== "layers";
  const current = search.get("current") === "true";
  const owners = several
    ? [...new Set([...schemes.flatMap(({ owner }) => owner ?? []), ...invited])].sort()
    : [];
  // A filter that changes which schemes or figures take part is not itself hidden.
  const [open, setOpen] = useState(
    current || (several && Object.keys(properties).length + chosen.length + invited.length > 0),
  );
  const valuesOf = (name: Property) => [
    ...new Set(schemes.flatMap((s) => s.properties[name] ?? [])),
  ];
  const filters = filterableProperties(family).filter(
    (name) =>
      several &&
      (name in properties || (propertiesOf(family).includes(name) && valuesOf(name).length > 1)),
  );
  const methods = (["arithmetic", "sharing"] as const).filter(
    (name) => several && conditions[name],
  );
  const offered = [
    "another workload",
    filters.length > 0 && "properties",
    several && schemes.length > 1 && "schemes",
    owners.length > 0 && "owners",
    ...methods,
    hasTables(family) && "precomputation",
    "revision",
  ];
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <Text component="summary" size="sm">
        More filters: {offered.filter(Boolean).join(", ")}
      </Text>
      <Stack gap="xs" mt="xs">
        <WorkloadForm form={form} answer={answer} />
        <SimpleGrid cols={{ base: 2, sm: 3, md: 5 }} spacing="xs" style={{ alignItems: "end" }}>
          {filters.map((name) => (
            <Choice
              key={name}
              form={form}
              label={name === "submitted" ? "Submitted schemes" : propertyName(name)}
              name={name}
              used={String(properties[name] ?? "")}
              options={
                name === "submitted"
                  ? SUBMITTED
                  : [
                      { value: "", label: "any" },
                      ...valuesOf(name).map((value) => ({
                        value: String(value),
                        label: inWords(value),
                      })),
                    ]
              }
            />
          ))}
          {owners.length > 0 && (
            <Choice
              form={form}
              label="Add the schemes of"
              name="owner"
              used={invited.join()}
              options={[{ value: "", label: "nobody" }, ...marked(owners)]}
              // Together, the two would ask for what one of them leaves out.
              also={(): Choices => (properties.submitted === false ? { submitted: "" } : {})}
            />
          )}
          {methods.map((name) => (
            <Choice
              key={name}
              form={form}
              label={formatId(name)}
              name={name}
              used={conditions[name] ?? ""}
              options={marked(catalog[name], offers?.available[name])}
              // Each arithmetic has a revision of its own.
              also={(): Choices => (name === "arithmetic" ? { revision: "" } : {})}
            />
          ))}
          {hasTables(family) && (
            <Typed
              form={form}
              label="Spread precomputation over"
              name="uses"
              used={String(uses ?? "")}
              type="number"
              min={1}
              placeholder="Number of uses"
            />
          )}
          <Choice
            form={form}
            label="Revision"
            name="revision"
            used={search.get("revision") ?? ""}
            options={[
              { value: "", label: "The default" },
              ...marked(offers?.available.revisions ?? []),
            ]}
            also={(revision): Choices => (revision ? { arithmetic: "", current: "" } : {})}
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
        {several && schemes.length > 1 && (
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

import { SimpleGrid, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Catalog, Family } from "@/api/types";
import { SchemeName } from "@/components/scheme-name";
import {
  type Draft,
  fieldsInUse,
  parametersInUse,
  workloadAlternatives,
} from "@/features/jobs/draft";
import { activeSchemes, curvesOf, isNumberOrChoice } from "@/lib/catalog";
import { formatId } from "@/lib/format-text";
import { plainOption } from "@/lib/options";
import { CheckboxField, RadioField } from "./option-fields";
import { TextField, WorkloadInput } from "./workload-input";

interface Props {
  catalog: Catalog;
  family: Family;
  draft: Draft;
  errorOf: (name: string) => ReactNode;
  onChange: (name: string, value: string) => void;
}

const describedOptions = (meanings: Record<string, string>) =>
  Object.entries(meanings).map(([value, description]) => ({ value, label: value, description }));

export function SweepFields({ catalog, family, draft, errorOf, onChange }: Props) {
  const field = (name: string) => ({
    label: formatId(name),
    "data-field": name,
    value: draft[name] ?? "",
    error: errorOf(name),
    onChange: (value: string) => onChange(name, value),
  });
  const schemes = activeSchemes(catalog, family.id);
  const variants = new Set(schemes.flatMap((scheme) => Object.keys(scheme.variants)));
  const hasPlacements = schemes.some(({ placements }) => placements.length > 1);
  const alternatives = workloadAlternatives(family);
  return (
    <>
      <CheckboxField
        {...field("schemes")}
        options={schemes.map(({ id }) => ({
          value: id,
          label: <SchemeName catalog={catalog} id={id} />,
        }))}
      />
      {parametersInUse(draft, catalog).map(({ id, scheme, description, values, ...own }) => (
        <TextField
          key={id}
          {...field(`parameters.${id}`)}
          label={`${scheme.name}: ${id.replaceAll("_", " ")}`}
          description={`${description.replace(/\.$/, "")}. One or several values, or “all” for ${values.join(", ")}.`}
          placeholder={String(own.default)}
        />
      ))}
      {(hasPlacements || draft.variants !== "named") && (
        <CheckboxField
          {...field("variants")}
          description="A goal needs the variant named for it. One without, such as custom weights, needs every placement."
          exclusiveOptions={[
            { value: "named", label: "Every named variant" },
            { value: "all", label: "Every placement" },
          ]}
          options={[...variants].map(plainOption)}
        />
      )}
      <CheckboxField
        {...field("curves")}
        description="Only curves of one security band are ranked together."
        options={curvesOf(catalog, family.id).map(({ id, name, security }) => ({
          value: id,
          label: name,
          description: `Band ${security}`,
        }))}
      />
      {alternatives.length > 0 && (
        <RadioField
          {...field("by")}
          label="Workload"
          options={alternatives.map(({ id }) => ({ value: id, label: `By ${id}` }))}
        />
      )}
      <Text size="xs" c="dimmed" mb={-10}>
        A number takes several values, such as 1, 10, 100. Each combination is a workload.
      </Text>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        {fieldsInUse(draft, family).map((each) => (
          <div key={each.id} style={{ gridColumn: isNumberOrChoice(each) ? undefined : "1 / -1" }}>
            <WorkloadInput of={each} draft={draft} {...field(each.id)} />
          </div>
        ))}
      </SimpleGrid>
      <CheckboxField
        {...field("arithmetic")}
        options={describedOptions(catalog.meanings.arithmetic)}
      />
      {family.has_sharing && (
        <CheckboxField {...field("sharing")} options={describedOptions(catalog.meanings.sharing)} />
      )}
      <RadioField
        {...field("effort")}
        options={describedOptions(catalog.meanings.effort).map((option) => ({
          ...option,
          description: `${option.description}: ${catalog.efforts[option.value]?.rounds}\u00a0rounds`,
        }))}
      />
    </>
  );
}

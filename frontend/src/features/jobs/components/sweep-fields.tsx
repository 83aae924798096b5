import { Textarea, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { Catalog, Family } from "@/api/types";
import { SchemeName } from "@/components/scheme-name";
import { alternativesOf, type Draft, fieldsInUse } from "@/features/jobs/draft";
import { schemesOf } from "@/lib/catalog";
import { formatId } from "@/lib/format";
import { PickOne, PickSeveral } from "./picker";

interface Props {
  catalog: Catalog;
  family: Family;
  draft: Draft;
  errorOf: (name: string) => ReactNode;
  onChange: (name: string, value: string) => void;
}

const explained = (meanings: Record<string, string>) =>
  Object.entries(meanings).map(([value, description]) => ({ value, label: value, description }));

export function SweepFields({ catalog, family, draft, errorOf, onChange }: Props) {
  const field = (name: string) => ({
    label: formatId(name),
    "data-field": name,
    value: draft[name] ?? "",
    error: errorOf(name),
    onChange: (value: string) => onChange(name, value),
  });
  const schemes = schemesOf(catalog, family.id);
  const variants = new Set(schemes.flatMap((scheme) => Object.keys(scheme.variants)));
  const alternatives = alternativesOf(family);
  return (
    <>
      <PickSeveral
        {...field("schemes")}
        description={family.name}
        options={schemes.map(({ id }) => ({
          value: id,
          label: <SchemeName catalog={catalog} id={id} />,
        }))}
      />
      <PickSeveral
        {...field("variants")}
        description="The named variants are enough for the named goals. Custom weights and sizes need every placement."
        wholes={[
          { value: "named", label: "Every named variant" },
          { value: "all", label: "Every placement" },
        ]}
        options={[...variants].map((value) => ({ value, label: value }))}
      />
      <PickSeveral
        {...field("curves")}
        description="Only curves of one security band are ranked together."
        options={catalog.curves.map(({ id, name, security }) => ({
          value: id,
          label: name,
          description: `Band ${security}`,
        }))}
      />
      {alternatives.length > 0 && (
        <PickOne
          {...field("by")}
          label="Workload"
          options={alternatives.map(({ id }) => ({ value: id, label: `By ${id}` }))}
        />
      )}
      {fieldsInUse(draft, family).map(({ id, type, description }) => {
        const typed = {
          ...field(id),
          description:
            type === "integer" ? `${description}. Commas separate several.` : description,
          autoComplete: "off",
          autoCapitalize: "off",
          spellCheck: false,
          onChange: (event: { target: { value: string } }) => onChange(id, event.target.value),
        };
        return type === "text" ? (
          <Textarea key={id} {...typed} autosize minRows={2} maxRows={8} />
        ) : (
          <TextInput key={id} {...typed} />
        );
      })}
      <PickSeveral {...field("arithmetic")} options={explained(catalog.meanings.arithmetic)} />
      <PickSeveral {...field("sharing")} options={explained(catalog.meanings.sharing)} />
      <PickOne
        {...field("effort")}
        options={explained(catalog.meanings.effort).map((option) => ({
          ...option,
          description: `${option.description}: ${catalog.efforts[option.value]?.rounds}\u00a0rounds`,
        }))}
      />
    </>
  );
}

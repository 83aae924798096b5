import { NativeSelect, SimpleGrid } from "@mantine/core";
import type { Choices } from "@/features/leaderboard/choices";
import { nameOf } from "@/lib/catalog";
import { formatFields } from "@/lib/format";
import type { BoardProps } from "./types";

interface Props extends BoardProps {
  choices: Choices;
  choose: (change: Partial<Choices>) => void;
}

/** Values without measurements stay on offer: choosing one leads to the button that measures it. */
const marked = (values: string[], measured: string[]) =>
  values.map((value) => ({
    value,
    label: measured.includes(value) ? value : `${value} (no data)`,
  }));

export function Filters({ catalog, board, choices, choose }: Props) {
  const { available, conditions } = board;
  const curves = catalog.security_bands.map((band) => ({
    group: `Security band ${band}`,
    items: catalog.curves
      .filter((curve) => curve.security === band)
      .map(({ id, name }) => ({ value: id, label: name })),
  }));
  const listed = choices.curve.split(",").map((id) => nameOf(catalog.curves, id));
  const several = listed.length > 1 ? [{ value: choices.curve, label: listed.join(" or ") }] : [];
  const workloads = available.workloads.map(({ id, label }) => ({ value: id, label }));
  if (!workloads.some(({ value }) => value === conditions.workload_id)) {
    workloads.push({ value: conditions.workload_id, label: formatFields(conditions.workload) });
  }
  const bandOf = (id: string) =>
    catalog.curves.find((curve) => curve.id === id)?.security ?? choices.security;
  const control = (name: keyof Choices, also?: (value: string) => Partial<Choices>) => ({
    value: choices[name],
    onChange: ({ target: { value } }: { target: { value: string } }) =>
      choose({ [name]: value, ...also?.(value) }),
  });
  return (
    <SimpleGrid cols={{ base: 2, xs: 3, md: 5 }} spacing="xs">
      <NativeSelect
        label="Security band (bits)"
        data={marked(catalog.security_bands, available.security)}
        {...control("security", () => ({ curve: "" }))}
      />
      <NativeSelect
        label="Curve"
        data={[{ value: "", label: "Best in the band" }, ...several, ...curves]}
        {...control("curve", (curve) => ({ security: bandOf(curve) }))}
      />
      <NativeSelect label="Workload" data={workloads} {...control("workload")} />
      <NativeSelect
        label="Arithmetic"
        data={marked(catalog.arithmetic, available.arithmetic)}
        {...control("arithmetic")}
      />
      <NativeSelect
        label="Sharing"
        data={marked(catalog.sharing, available.sharing)}
        {...control("sharing")}
      />
    </SimpleGrid>
  );
}

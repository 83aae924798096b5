import type { Catalog } from "@/api/types";

/** An entry of a select. */
export interface Option {
  value: string;
  label: string;
}

/** Makes an option that is labelled with its own value. */
export const plainOption = (value: string | number): Option => ({
  value: String(value),
  label: String(value),
});

/** Makes an option that names a curve and its security band. */
export const curveOption = ({ id, name, security }: Catalog["curves"][number]): Option => ({
  value: id,
  label: `${name} (${security})`,
});

/** Makes options, and labels the unmeasured ones. Choosing one leads to a button to measure it. */
export const optionsWithCoverage = (
  values: string[],
  measured = values,
  labelOf = (value: string) => value,
): Option[] =>
  values.map((value) => ({
    value,
    label: measured.includes(value) ? labelOf(value) : `${labelOf(value)} (no data)`,
  }));

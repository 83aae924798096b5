import type { Catalog } from "@/api/types";

// Okabe and Ito's palette for colour-blind readers, with grey for its black, which a dark page
// would hide. Past eight schemes in a family it repeats, so a colour never stands without a name.
const PALETTE = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"];
const GREY = "#8c8c8c";

/** By the scheme's place in its family, so that no filter or rank changes it. */
export function schemeColour(catalog: Catalog, id: string): string {
  const family = catalog.schemes.find((scheme) => scheme.id === id)?.family;
  const place = catalog.schemes
    .filter((scheme) => scheme.family === family)
    .findIndex((scheme) => scheme.id === id);
  return PALETTE[place % (PALETTE.length + 1)] ?? GREY;
}

/** A job may name something that the catalog no longer has. */
export const nameOf = (entries: { id: string; name: string }[], id: string) =>
  entries.find((entry) => entry.id === id)?.name ?? id;

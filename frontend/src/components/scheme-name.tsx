import type { Catalog } from "@/api/types";
import { nameOf, schemeColour } from "@/lib/catalog";

export function SchemeName({ catalog, id }: { catalog: Catalog; id: string }) {
  return (
    <span className="scheme-name">
      <span className="swatch" style={{ background: schemeColour(catalog, id) }} />
      {nameOf(catalog.schemes, id)}
    </span>
  );
}

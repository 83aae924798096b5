import type { Catalog } from "@/api/types";
import { nameOf, schemeColour } from "@/lib/catalog";

export function SchemeName({ catalog, id, name }: { catalog: Catalog; id: string; name?: string }) {
  return (
    <span className="scheme-name">
      <span className="swatch" style={{ background: schemeColour(catalog, id) }} />
      {name ?? nameOf(catalog.schemes, id)}
    </span>
  );
}

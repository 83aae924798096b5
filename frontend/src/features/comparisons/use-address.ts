import { useOutletContext, useSearchParams } from "react-router";
import type { Catalog } from "@/api/types";
import { changed, type Choices, cleared, notFor } from "./choices";

export const usePageCatalog = () => useOutletContext<Catalog>();

/** A view's state, which is all in its address. */
export function useAddress() {
  const catalog = usePageCatalog();
  const [search, setSearch] = useSearchParams();
  return {
    search,
    change: (choices: Choices) => setSearch(changed(search, choices)),
    parametersFor: (kind: Parameters<typeof notFor>[1], more: Choices = {}) =>
      changed(search, { ...cleared(notFor(catalog, kind)), ...more }),
  };
}

import { useSearchParams } from "react-router";
import { usePageCatalog } from "@/lib/catalog";
import { clearedParameters, type UrlParameters, withParameters } from "@/lib/url-parameters";
import { familyInUrl, ignoredParameters } from "./parameters";

/** Reads and changes a comparison's state, all of which is in the URL. */
export function useComparisonUrl() {
  const catalog = usePageCatalog();
  const [search, setSearch] = useSearchParams();
  const family = familyInUrl(catalog, search);
  return {
    search,
    family,
    /**
     * Changes the URL. `pins` describe what is on screen, so they are dropped if it has moved on.
     */
    change: (choices: UrlParameters, pins: UrlParameters = {}) => {
      // A second change can come before the first is drawn, and must not undo it.
      const now = new URLSearchParams(location.search);
      setSearch(withParameters(now, { ...(String(now) === String(search) && pins), ...choices }));
    },
    parametersFor: (kind: Parameters<typeof ignoredParameters>[1], more: UrlParameters = {}) =>
      withParameters(search, { ...clearedParameters(ignoredParameters(family, kind)), ...more }),
  };
}

import type { Catalog } from "@/api/types";
import type { EstimateRequest } from "./types";

const DEFAULT_ATTRIBUTES = "100";

export type DesignerSettings = ReturnType<typeof readDesignerSettings>;

/** Reads the designer's settings from the URL. They go to the API as typed, which checks them. */
export function readDesignerSettings(search: URLSearchParams, catalog: Catalog, family: string) {
  const defaults = catalog.sweep_defaults[family];
  const curve = catalog.curves.find(({ id }) => id === defaults?.curves?.[0]);
  return {
    attributes: search.get("attributes") ?? DEFAULT_ATTRIBUTES,
    sharing: search.get("sharing") ?? defaults?.sharing?.[0],
    arithmetic: search.get("arithmetic") ?? defaults?.arithmetic?.[0],
    security: search.get("security") ?? curve?.security,
    weights: search.get("weights") ?? undefined,
  } as unknown as Required<
    Pick<EstimateRequest, "attributes" | "sharing" | "arithmetic"> & { security: string }
  > & { weights?: string };
}

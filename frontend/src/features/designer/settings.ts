import type { Catalog } from "@/api/types";
import type { EstimateRequest } from "./types";

const DEFAULT_ATTRIBUTES = "100";

/** The parameters that have a control in `SettingsForm`, which shows their refusals. */
export const SETTING_NAMES = ["attributes", "sharing", "arithmetic", "security", "weights"];

/** The value of `priced_with` that sets a user's table aside. Any other names one of its curves. */
export const MEASURED = "measured";

export type DesignerSettings = ReturnType<typeof readDesignerSettings>;

/**
 * Reads the designer's settings from the URL. They go to the API as typed, which checks them.
 * The API also picks the default arithmetic, which differs for a user's table.
 */
export function readDesignerSettings(search: URLSearchParams, catalog: Catalog, family: string) {
  const defaults = catalog.sweep_defaults[family];
  const curve = catalog.curves.find(({ id }) => id === defaults?.curves?.[0]);
  return {
    attributes: search.get("attributes") || DEFAULT_ATTRIBUTES,
    sharing: search.get("sharing") || defaults?.sharing?.[0],
    arithmetic: search.get("arithmetic") || undefined,
    security: search.get("security") || curve?.security,
    weights: search.get("weights") || undefined,
  } as unknown as Required<Pick<EstimateRequest, "attributes" | "sharing">> & {
    arithmetic?: NonNullable<EstimateRequest["arithmetic"]>;
    security: string;
    weights?: string;
  };
}

/** Returns the arithmetic that a job would run. */
export const measuredArithmetic = (settings: DesignerSettings, catalog: Catalog, family: string) =>
  settings.arithmetic ?? catalog.sweep_defaults[family]!.arithmetic![0]!;

/** Lists the security bands that have a curve with a pairing. */
export const pairingBands = (catalog: Catalog) =>
  catalog.security_bands.filter((band) =>
    catalog.curves.some(({ security, pairing }) => pairing && security === band),
  );

import { useSearchParams } from "react-router";

/** URL parameters by name. An empty value removes its parameter. */
export type UrlParameters = Record<string, string>;

/** Returns the changes that remove these parameters. */
export const clearedParameters = (names: readonly string[]): UrlParameters =>
  Object.fromEntries(names.map((name) => [name, ""]));

/** Returns a copy of `search` with the changes applied. */
export function withParameters(search: URLSearchParams, change: UrlParameters): URLSearchParams {
  const next = new URLSearchParams(search);
  for (const [name, value] of Object.entries(change)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  return next;
}

/** How a control reads and sets its URL parameter. */
export interface ParameterForm {
  /** Returns the value that the API used or, while its response is pending, the one in the URL. */
  valueOf: (name: string, effectiveValue: string) => string;
  choose: (change: UrlParameters) => void;
  /** Why the API refused the URL's question, if it did. The control of `field` shows it. */
  refusal?: { field: string | null; message: string } | null;
}

/** Returns the refusal's message if it concerns this parameter, without the parameter's name. */
export const refusalOf = ({ refusal }: ParameterForm, name: string) =>
  refusal?.field === name ? refusal.message.replace(`${name}: `, "") : undefined;

// Mail programs and social sites add these to links. Any other unknown parameter may be a
// misspelt condition, so the API refuses it.
const TRACKING_PARAMETER =
  /^(utm_|mc_|mtm_|pk_|_hs|_ga$|_gl$|ref$|ref_src$|igshid$|mkt_tok$|[a-z]*clid$|[gw]braid$)/i;

/** Removes tracking parameters from the address, before any page reads it. */
export function dropTrackingParameters() {
  const url = new URL(location.href);
  const tracking = [...url.searchParams.keys()].filter((name) => TRACKING_PARAMETER.test(name));
  for (const name of tracking) url.searchParams.delete(name);
  if (tracking.length) history.replaceState(history.state, "", url);
}

/** Reads and changes the URL's parameters, for a page that keeps all its state there. */
export function useUrlParameters(): ParameterForm & { search: URLSearchParams } {
  const [search, setSearch] = useSearchParams();
  return {
    search,
    valueOf: (name, effectiveValue) => search.get(name) ?? effectiveValue,
    // A second change can come before the first is drawn, and must not undo it.
    choose: (change) => setSearch(withParameters(new URLSearchParams(location.search), change)),
  };
}

/** Appends a query string to a path, unless it is empty. */
export const withQuery = (path: string, query: URLSearchParams | string) =>
  String(query) ? `${path}?${query}` : path;

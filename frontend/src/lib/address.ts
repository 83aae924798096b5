import { useSearchParams } from "react-router";

/** Parameters by name. An empty value leaves the address. */
export type Choices = Record<string, string>;

export const cleared = (names: readonly string[]): Choices =>
  Object.fromEntries(names.map((name) => [name, ""]));

export function changed(search: URLSearchParams, change: Choices): URLSearchParams {
  const next = new URLSearchParams(search);
  for (const [name, value] of Object.entries(change)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  return next;
}

/** Where a control reads and sets its parameter. */
export interface Chooser {
  /** What the API used or, until its answer comes, what was asked. */
  valueOf: (name: string, used: string) => string;
  choose: (change: Choices) => void;
}

/** For a page whose state is all in its address. */
export function useChooser(): Chooser & { search: URLSearchParams } {
  const [search, setSearch] = useSearchParams();
  return {
    search,
    valueOf: (name, used) => search.get(name) ?? used,
    // A second change can come before the first is drawn, and must not undo it.
    choose: (change) => setSearch(changed(new URLSearchParams(location.search), change)),
  };
}

/** Appends a query string to a path, unless it is empty. */
export const withQuery = (path: string, query: URLSearchParams | string) =>
  String(query) ? `${path}?${query}` : path;

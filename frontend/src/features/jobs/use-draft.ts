import { useDebouncedCallback } from "@mantine/hooks";
import { useState } from "react";
import { NavigationType, useLocation, useNavigate, useNavigationType } from "react-router";
import type { Catalog } from "@/api/types";
import { type Draft, readDraft } from "./draft";

// Servers refuse longer URLs. A longer draft lives in the history entry alone.
const MAX_SEARCH_LENGTH = 4000;

/** Holds the job form's state, and writes it to the URL after a pause or on `flush`. */
export function useDraft(catalog: Catalog) {
  const location = useLocation();
  const navigate = useNavigate();
  const ownChange = useNavigationType() === NavigationType.Replace;
  const read = () => readDraft((location.state as string | null) ?? location.search, catalog);
  const [draft, setDraft] = useState(read);
  const [seen, setSeen] = useState(location);
  if (seen !== location) {
    setSeen(location);
    if (!ownChange) setDraft(read());
  }
  // Browsers limit how often a page may rewrite its URL.
  const remember = useDebouncedCallback((next: Draft) => {
    const search = new URLSearchParams(next).toString();
    void navigate(
      { search: search.length > MAX_SEARCH_LENGTH ? "" : search },
      { replace: true, state: search },
    );
  }, 250);
  function set(name: string, value: string) {
    const next = { ...draft, [name]: value };
    setDraft(next);
    remember(next);
  }
  return { draft, set, flush: () => remember.flush() };
}

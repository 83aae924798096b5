import { useDebouncedCallback } from "@mantine/hooks";
import { useEffect, useEffectEvent, useLayoutEffect, useState } from "react";
import {
  NavigationType,
  type Path,
  useLocation,
  useNavigate,
  useNavigationType,
} from "react-router";
import type { Catalog } from "@/api/types";
import { useStoredDraft } from "@/lib/use-stored-draft";
import type { Draft } from "./draft";
import { formsWorthKeeping, openDraft, type SavedForm, searchOf } from "./saved-forms";

interface State {
  draft: Draft;
  /** The version that the last edit replaced. A draft that was only opened replaces none. */
  beforeEdit?: Draft;
}

const addressOf = ({ pathname, search }: Path) => pathname + search;
const isSame = (one: Draft, other?: Draft) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Holds the job form's state. Storage has every change at once, and the URL after a pause or on
 * `flush`. A draft with a text that a link or a preset replaced stays in `setAside`.
 */
export function useDraft(catalog: Catalog) {
  const location = useLocation();
  const navigate = useNavigate();
  const arrival = useNavigationType();
  const [forms, setForms] = useStoredDraft<SavedForm[]>("job-forms", []);
  const open = (): State => ({
    draft: openDraft(location.search, arrival === NavigationType.Pop, forms, catalog),
  });
  const [{ draft, beforeEdit }, setState] = useState(open);
  const [seen, setSeen] = useState(location);
  if (seen !== location) {
    setSeen(location);
    if (arrival !== NavigationType.Replace) setState(open());
  }

  // Browsers limit how often a page may rewrite its URL.
  const writeUrl = useDebouncedCallback(() => {
    // While the next page loads, this one is still mounted, and must not take its address.
    const left = addressOf(window.location) !== addressOf(location);
    const search = searchOf(draft);
    if (!left && search !== location.search) void navigate({ search }, { replace: true });
  }, 250);
  useEffect(() => {
    writeUrl();
    if (!beforeEdit) writeUrl.flush();
  }, [draft, beforeEdit, location, writeUrl]);

  const others = forms.filter((form) => !isSame(form.draft, beforeEdit));
  const keep = (search: string) => formsWorthKeeping([{ draft, search }, ...others], catalog);
  const kept = keep(location.search);
  // A reload asks for the window's address, which may be ahead of the router's.
  const save = useEffectEvent(() => setForms(keep(window.location.search)));
  // A later effect could run after the next click, and undo what that stored.
  useLayoutEffect(() => save(), [draft, location]);

  return {
    draft,
    set: (name: string, value: string) =>
      setState((old) => ({ draft: { ...old.draft, [name]: value }, beforeEdit: old.draft })),
    flush: () => writeUrl.flush(),
    setAside: kept.slice(1).filter((form) => form.draft.family === draft.family),
    restore: (form: SavedForm) => setState({ draft: form.draft }),
    discard: (form: SavedForm) => setForms(kept.filter((each) => each !== form)),
  };
}

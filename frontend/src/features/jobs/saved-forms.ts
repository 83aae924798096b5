/** How the job form's drafts are written to the URL, kept in storage and found again. */
import type { Catalog } from "@/api/types";
import { familyOf, isNumberOrChoice } from "@/lib/catalog";
import { type Draft, readDraft } from "./draft";

export interface SavedForm {
  draft: Draft;
  /** The page's query string when the draft was saved. It may lag behind the typing. */
  search: string;
}

// Servers refuse longer URLs.
const MAX_SEARCH_LENGTH = 4000;

/** Writes a draft as a query string. What does not fit is left out, and named in `omitted`. */
export function searchOf(draft: Draft): string {
  const search = new URLSearchParams(draft);
  const longestFirst = Object.keys(draft).sort((a, b) => draft[b]!.length - draft[a]!.length);
  const omitted = [];
  for (const name of longestFirst) {
    if (String(search).length <= MAX_SEARCH_LENGTH) break;
    omitted.push(name);
    search.delete(name);
    search.set("omitted", omitted.join());
  }
  return `?${search}`;
}

/** Lists a draft's free texts, such as a policy, by field. They are the hardest to type again. */
export const textsOf = (draft: Draft, catalog: Catalog) =>
  familyOf(catalog, draft.family)
    .workload_fields.filter((field) => !isNumberOrChoice(field) && draft[field.id]?.trim())
    .map(({ id }) => [id, draft[id]!] as const);

/**
 * Finds the draft for a query string. One that names at most a family resumes the newest draft.
 * One that a saved draft wrote resumes that draft, with all that the URL lacks.
 * `revisited` is true after a reload or Back.
 */
export function openDraft(
  search: string,
  revisited: boolean,
  forms: SavedForm[],
  catalog: Catalog,
): Draft {
  const given = readDraft(search, catalog);
  const names = [...new URLSearchParams(search).keys()];
  const resumes = (form: SavedForm) =>
    names.every((name) => name === "family")
      ? !names.length || form.draft.family === given.family
      : search === searchOf(form.draft) || (revisited && search === form.search);
  return forms.find(resumes)?.draft ?? given;
}

/** Of forms that come newest first, keeps each family's newest and any with a text of its own. */
export function formsWorthKeeping(forms: SavedForm[], catalog: Catalog): SavedForm[] {
  const kept: SavedForm[] = [];
  for (const form of forms) {
    const newer = kept.filter(({ draft }) => draft.family === form.draft.family);
    const texts = textsOf(form.draft, catalog);
    if (!newer.some(({ draft }) => texts.every(([id, text]) => draft[id] === text)))
      kept.push(form);
  }
  return kept;
}

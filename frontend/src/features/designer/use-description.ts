import { readLocalStorageValue } from "@mantine/hooks";
import { useState } from "react";
import { useUrlParameters } from "@/lib/url-parameters";
import { useStoredDraft } from "@/lib/use-stored-draft";
import type { Examples } from "./types";

const FIRST_EXAMPLE = "rw13";

export type DescriptionDraft = ReturnType<typeof useDescription>;

/**
 * Holds the editor's text: the example that the URL names, or else the user's latest text.
 * Editing an example starts a new text, so no earlier one is overwritten.
 */
export function useDescription(examples: Examples["descriptions"]) {
  const { search, choose } = useUrlParameters();
  const isExample = (text: string) => examples.some(({ description }) => description === text);
  // Release 0.1.0 kept one text under this key.
  const [kept] = useState(() => readLocalStorageValue<string>({ key: "pairbench-description" }));
  const [texts, setTexts] = useStoredDraft("descriptions", kept && !isExample(kept) ? [kept] : []);
  // The URL changes a moment after a keystroke, and the editor cannot wait for it.
  const [leaving, setLeaving] = useState(false);
  if (leaving && !search.has("example")) setLeaving(false);
  const find = (id: string | null) => examples.find(({ scheme }) => scheme === id);
  const named = leaving ? undefined : find(search.get("example"));
  const example = named ?? (texts.length ? undefined : find(FIRST_EXAMPLE));

  function show(text: string, others: string[]) {
    setTexts([text, ...others.filter((each) => each.trim() && !isExample(each))]);
    if (!named) return;
    setLeaving(true);
    choose({ example: "" });
  }
  return {
    text: example?.description ?? texts[0]!,
    example,
    /** The user's own, the latest first. */
    texts,
    edit: (text: string) => show(text, example ? texts : texts.slice(1)),
    openText: (index: number) =>
      show(
        texts[index]!,
        texts.filter((_, i) => i !== index),
      ),
    openExample: (scheme: string) => choose({ example: scheme }),
  };
}

import { useUrlParameters } from "@/lib/url-parameters";
import { useStoredDraft } from "@/lib/use-stored-draft";
import type { CostTable } from "./types";

// More than the API takes, so a longer file is still refused, and cannot fill the storage.
const MOST_BYTES_KEPT = 128 * 1024;

export type CostTableDraft = ReturnType<typeof useCostTable>;

/** Holds the table in use: the example, a file or the pasted text. None overwrites another. */
export function useCostTable(example: string) {
  const { search, choose } = useUrlParameters();
  const [pasted, setPasted] = useStoredDraft("pasted-costs", "");
  const [file, setFile] = useStoredDraft<CostTable | null>("file-of-costs", null);
  const showsExample = search.get("table") === "example";
  const cover = showsExample ? { name: "Table 1 of “ABE Squared”", content: example } : file;
  function leaveExample() {
    if (showsExample) choose({ table: "" });
  }
  return {
    pasted,
    /** The example or the file, while it is used in place of the pasted text. */
    cover,
    table: cover ?? (pasted.trim() ? { name: "the pasted table", content: pasted } : undefined),
    paste(text: string) {
      setPasted(text);
      setFile(null);
      leaveExample();
    },
    async upload(chosen: File) {
      const bytes = new Uint8Array(await chosen.slice(0, MOST_BYTES_KEPT).arrayBuffer());
      setFile({ name: chosen.name, content: [...bytes] });
      leaveExample();
    },
    openExample: () => choose({ table: "example" }),
    putAway: () => (showsExample ? leaveExample() : setFile(null)),
  };
}

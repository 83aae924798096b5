import { Text } from "@mantine/core";
import type { ComponentProps } from "react";
import { Fold } from "@/components/fold";
import { TableNotes } from "@/components/marks";
import { describePlacement, type Placed } from "@/features/comparisons/words";
import { usePageCatalog } from "@/lib/catalog";
import type { Mark } from "@/lib/marks";

type Figures = NonNullable<ComponentProps<typeof TableNotes>["figures"]>;

interface Props {
  family: string;
  notes: string[];
  marks: Mark[];
  results: (Placed & Figures[number])[];
}

/** Shows the marks' meanings and the results' caveats, and folds the rules and the codes away. */
export function MethodNotes({ family, notes, marks, results }: Props) {
  const catalog = usePageCatalog();
  const codes = [...new Set(results.map((result) => result.placement_name))].flatMap((code) => {
    const words = describePlacement(catalog, family, { placement_name: code });
    return words === code ? [] : `${code} is ${words}`;
  });
  return (
    <>
      <TableNotes notes={[]} marks={marks} figures={results} />
      <Fold label="How to read this">
        <Text size="sm">{notes.join(" ")}</Text>
        {codes.length > 0 && <Text size="sm">In papers and exports, {codes.join("; ")}.</Text>}
      </Fold>
    </>
  );
}

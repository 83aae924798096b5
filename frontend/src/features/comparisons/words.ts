/** Goals, placements and results, as they stand in a sentence. */
import type { Cost, Goal } from "@/api/comparisons";
import type { Catalog } from "@/api/types";
import { describeVariant, familyOf, nameOf } from "@/lib/catalog";
import { footnotesOf } from "@/lib/charts";
import { describeCost } from "@/lib/cost";
import { formatCount } from "@/lib/format-number";
import { formatList, formatPlacement, inSentence } from "@/lib/format-text";

const MOST_NAMES = 3;

export interface Placed {
  placement_name: string;
  parameters?: object;
}

/** Gives "fastest decryption". */
export const goalInSentence = ({ name }: Goal) => inSentence(name);

/** Names what a goal minimises: "decryption", "key size". */
export const quantityName = ({ name }: Goal) =>
  name.replace(/^\S+ /, "") + (name.startsWith("Smallest ") ? " size" : "");

/** Formats a cost with its unit and without its interval. */
export const describeFigure = (cost: Cost) => describeCost({ ...cost, interval_ns: null });

/** Names a few schemes, and counts more. */
export const nameSchemes = (names: string[]) =>
  names.length > MOST_NAMES ? formatCount(names.length, "scheme") : formatList(names);

/** Words the caveats of a verdict's winners, as the API does in its own verdicts. */
export const caveatSentences = (winners: { name: string; caveats?: string[] }[]) =>
  footnotesOf(winners.map(({ name, caveats }) => ({ name, notes: caveats }))).map(
    (text) => `Caveat of ${text}`,
  );

/** Gives "placed for decryption", and then the scheme's parameters. */
export const describePlacement = (catalog: Catalog, family: string, cell: Placed) =>
  formatPlacement({
    ...cell,
    placement_name: describeVariant(familyOf(catalog, family), cell.placement_name),
  });

/** Gives "RW13 on BN254, placed for decryption". */
export const describeResult = (
  catalog: Catalog,
  family: string,
  cell: Placed & { name: string; curve: string },
) =>
  `${cell.name} on ${nameOf(catalog.curves, cell.curve)}, ${describePlacement(catalog, family, cell)}`;

/**
 * How a URL names a side of a head to head, so that it means the same under any conditions:
 * `rw13` is that scheme at its best, and `rw13 bn254 OE` is one curve and placement of it.
 */
import type { Comparisons } from "@/api/comparisons";
import { formatPlacement } from "@/lib/format-text";

export type Cell = Pick<
  Comparisons["trade-offs"]["points"][number],
  "cell" | "scheme" | "name" | "curve" | "variants" | "placement_name" | "parameters"
>;

/** Tells a cell's or a measurement's id, which holds under its own conditions only. */
export const isResultId = (side: string) => /^[0-9a-f]{16,}$/i.test(side.trim());

/** Lists the names of a cell's placement. The first does not depend on the goal. */
const placementsOf = (cell: Cell) =>
  [...cell.variants, cell.placement_name].map((placement_name) =>
    formatPlacement({ ...cell, placement_name }),
  );

export const sideOf = (cell: Cell) => `${cell.scheme} ${cell.curve} ${placementsOf(cell)[0]}`;

export function readSide(side: string) {
  const [scheme = "", curve, ...placement] = side.trim().split(" ");
  return { scheme: scheme.toLowerCase(), curve, placement: placement.join(" ") };
}

/**
 * Finds a side's cell among the measured ones. If that is not there, its placement on another
 * curve stands in, or else its scheme's best row.
 */
export function findSide(side: string, rows: Cell[], cells: Cell[]) {
  const { scheme, curve, placement } = readSide(side);
  const best = rows.find((row) => row.scheme === scheme);
  if (!curve) return { cell: best, exact: true };
  const placed = [...rows, ...cells].filter(
    (cell) => cell.scheme === scheme && (!placement || placementsOf(cell).includes(placement)),
  );
  const exact = placed.find((cell) => cell.curve === curve);
  return { cell: exact ?? placed[0] ?? best, exact: Boolean(exact) };
}

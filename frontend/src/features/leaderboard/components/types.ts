import type { ReactNode } from "react";
import type { Catalog, Leaderboard, Sweep } from "@/api/types";

export interface BoardProps {
  catalog: Catalog;
  board: Leaderboard;
}

/** Draws a button that submits the sweep. The app supplies it, since jobs are another feature. */
export type Measure = (sweep: Sweep, label: string) => ReactNode;

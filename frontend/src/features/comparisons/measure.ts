import { createContext, type ReactNode } from "react";
import type { Sweep } from "@/api/types";

/**
 * Draws a button that submits the sweep. The app supplies it, since jobs are another feature.
 * A snapshot has none, and so shows nothing that can change.
 */
export const MeasureContext = createContext<
  ((sweep: Sweep, label: string, testbed?: string | null) => ReactNode) | null
>(null);

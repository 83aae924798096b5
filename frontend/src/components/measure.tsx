import { createContext, type ReactNode, useContext } from "react";
import type { ListedTestbed, Sweep } from "@/api/types";
import { useChooser } from "@/lib/address";
import { isRetired } from "@/lib/testbeds";

/** What is still to be measured. Cells that are no single grid take several sweeps. */
export type Gap = Sweep | Sweep[] | null | undefined;

export const sweepsOf = (gap: Gap) => [gap ?? []].flat();

export interface MeasureOffer {
  sweeps: Sweep[];
  label: string;
  testbed?: string | null;
  skipMeasured?: boolean;
  onSubmitted?: () => void;
}

/**
 * Draws a button that submits the sweeps. `LiveResults` supplies it, since jobs are a feature.
 * A snapshot has none, and so shows nothing that can change.
 */
export const MeasureContext = createContext<((offer: MeasureOffer) => ReactNode) | null>(null);

/** Where a job adds to the figures in view. Null if no job can. */
const TargetContext = createContext<{ testbed?: string | null } | null>({});

export function Measure({ sweep, label }: { sweep: Gap; label: string }) {
  const measure = useContext(MeasureContext);
  const target = useContext(TargetContext);
  const { search, choose } = useChooser();
  const sweeps = sweepsOf(sweep);
  // A job runs the current code, so its results would never show under another revision.
  function followTheJob() {
    if (search.has("revision")) choose({ revision: "", current: "true" });
  }
  return (
    target &&
    sweeps.length > 0 &&
    measure?.({ sweeps, label, ...target, onSubmitted: followTheJob })
  );
}

interface Props {
  conditions: { testbed: string | null; source: string };
  stale: boolean | undefined;
  testbeds?: ListedTestbed[];
  children: ReactNode;
}

/**
 * Sends the jobs inside to one testbed. There is no button where no job can add to the figures:
 * if they are earlier or self-reported, or their testbed is retired.
 */
export function MeasureOn({ conditions, stale, testbeds = [], children }: Props) {
  const { testbed, source } = conditions;
  const retired = testbeds.some((each) => each.id === testbed && isRetired(each));
  const open = source === "measured" && !stale && !retired;
  return <TargetContext value={open ? { testbed } : null}>{children}</TargetContext>;
}

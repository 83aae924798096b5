import { createContext, type ReactNode, useContext } from "react";
import type { ListedTestbed, Sweep } from "@/api/types";
import { isRetired } from "@/lib/testbeds";
import { useUrlParameters } from "@/lib/url-parameters";

/**
 * The sweeps that would measure what is missing. It takes several if the cells form no one grid.
 */
export type MissingSweeps = Sweep | Sweep[] | null | undefined;

export const toSweepList = (sweeps: MissingSweeps) => [sweeps ?? []].flat();

interface Completable {
  /** A snapshot from the first release lacks it. */
  renewal_only?: boolean;
  completing_sweep?: MissingSweeps;
  completing_sweeps?: MissingSweeps;
}

/** Returns the sweeps for an answer's gaps. A mere renewal is none: `EarlierNotice` offers that. */
export const gapsOf = (answer: Completable) =>
  answer.renewal_only ? null : (answer.completing_sweep ?? answer.completing_sweeps);

export interface MeasureRequest {
  sweeps: Sweep[];
  label: string;
  /** A page may have twenty such buttons, so each estimates its time only on hover or focus. */
  inRow?: boolean;
  testbed?: string | null;
  skipMeasured?: boolean;
  onSubmitted?: () => void;
}

/**
 * Provides the function that renders a button to submit sweeps. `LiveResults` supplies it, since
 * shared code may not import the jobs feature. It is null in a snapshot, which never changes.
 */
export const MeasureContext = createContext<((request: MeasureRequest) => ReactNode) | null>(null);

/** The testbed on which a job would add to the figures in view. Null if no job can. */
const TargetContext = createContext<{ testbed?: string | null } | null>({});

/** The labels of the buttons that stand in a row of a table or list. */
const ROW_LABELS = ["Measure", "Complete", "Add rounds"];

/** Shows a button that submits the sweeps, if there are any and a job can add to this view. */
export function MeasureButton({ sweep, label }: { sweep: MissingSweeps; label: string }) {
  const measure = useContext(MeasureContext);
  const target = useContext(TargetContext);
  const { search, choose } = useUrlParameters();
  const sweeps = toSweepList(sweep);
  // A job runs the current code, so its results would never show under another revision.
  function switchToCurrentFigures() {
    if (search.has("revision")) choose({ revision: "", current: "true" });
  }
  const inRow = ROW_LABELS.includes(label);
  return (
    target &&
    sweeps.length > 0 &&
    measure?.({ sweeps, label, inRow, ...target, onSubmitted: switchToCurrentFigures })
  );
}

interface Props {
  conditions: { testbed: string | null; source: string };
  stale: boolean | undefined;
  testbeds?: ListedTestbed[];
  children: ReactNode;
}

/**
 * Directs the `MeasureButton`s inside to the testbed of the figures in view. Hides them if no job
 * can add to those figures: they are earlier, shipped or self-reported, or their testbed is retired.
 */
export function MeasureTarget({ conditions, stale, testbeds = [], children }: Props) {
  const { testbed, source } = conditions;
  const retired = testbeds.some((each) => each.id === testbed && isRetired(each));
  const canMeasure = source === "measured" && !stale && !retired;
  return <TargetContext value={canMeasure ? { testbed } : null}>{children}</TargetContext>;
}

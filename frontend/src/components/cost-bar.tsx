import type { Cost } from "@/api/comparisons";

interface Props {
  cost: Cost;
  /** A time that is not in the cost, drawn hatched after it. */
  besideNs?: number;
  /** The time or size that fills the whole width, from `barScale`. */
  scale: number;
  colour: string;
}

const valueOf = (cost: Cost) => cost.size_bytes ?? cost.time_ns ?? 0;

/** Returns the least scale on which all these bars and their intervals fit. */
export const barScale = (bars: Pick<Props, "cost" | "besideNs">[]) =>
  Math.max(
    1,
    ...bars.flatMap(({ cost, besideNs = 0 }) => [
      valueOf(cost) + besideNs,
      cost.interval_ns?.[1] ?? 0,
    ]),
  );

/** Draws a cost as a bar from zero, with its interval. The figures must stand beside it as text. */
export function CostBar({ cost, besideNs, scale, colour }: Props) {
  const share = (value: number) => `${(100 * value) / scale}%`;
  const [low, high] = cost.interval_ns ?? [];
  return (
    <div className="bar" style={{ color: colour }} aria-hidden>
      <span className="own" style={{ width: share(valueOf(cost)) }} />
      {besideNs ? <span className="hatched" style={{ width: share(besideNs) }} /> : null}
      {low !== undefined && high !== undefined && (
        <span className="interval" style={{ left: share(low), width: share(high - low) }} />
      )}
    </div>
  );
}

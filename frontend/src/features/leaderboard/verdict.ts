import type { Row } from "@/api/types";
import { formatList, formatNumber, formatPercent, formatTime } from "@/lib/format";

type Ranked = Pick<Row, "rank" | "name" | "time_ns" | "increase">;

/** The API's ranks and increases, in one sentence. While `provisional`, nothing "wins". */
export function verdict(rows: Ranked[], provisional: boolean): string {
  const [best] = rows;
  if (!best) return "Nothing has been measured under these conditions yet.";
  const time = formatTime(best.time_ns!);
  if (rows.length === 1) return `${best.name} takes ${time}, and has no measured rival here.`;
  const leaders = rows.filter((row) => row.rank === best.rank).map((row) => row.name);
  const next = rows[leaders.length];
  const tie = leaders.length > 1;
  const lead = tie
    ? `${formatList(leaders)} tie for first${provisional ? " so far" : ""}, within noise of ${time}`
    : `${best.name} ${provisional ? "leads so far" : "wins"} at ${time}`;
  if (!next) return `${lead}.`;
  const margin =
    next.increase! < 1
      ? `${formatPercent(next.increase!)} longer`
      : `${formatNumber(1 + next.increase!)} times as long`;
  return `${lead}; ${next.name} takes ${margin}.`;
}

import type { Withdrawal } from "@/api/types";
import { formatMoment } from "./format";

/** Who, when and why, to follow the word "withdrawn". */
export function describeWithdrawal(withdrawal: Withdrawal): string {
  const { withdrawn_by, withdrawn_at, reason, restored_by, restored_at } = withdrawal;
  const why = reason && `: “${reason}”`;
  const undone = restored_at ? ` Restored by ${restored_by} on ${formatMoment(restored_at)}.` : "";
  return `by ${withdrawn_by} on ${formatMoment(withdrawn_at)}${why}.${undone}`;
}

import type { Withdrawal } from "@/api/types";
import { formatDateTime } from "./format-text";

/** Says who withdrew something, when and why. It follows the word "withdrawn". */
export function describeWithdrawal(withdrawal: Withdrawal): string {
  const { withdrawn_by, withdrawn_at, reason, restored_by, restored_at } = withdrawal;
  const why = reason && `: “${reason}”`;
  const undone = restored_at
    ? ` Restored by ${restored_by} on ${formatDateTime(restored_at)}.`
    : "";
  return `by ${withdrawn_by} on ${formatDateTime(withdrawn_at)}${why}.${undone}`;
}

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { authorizationHeaders, client, responseBody } from "./client";
import type { Withdrawal } from "./types";

export type WithdrawalTarget = Pick<Withdrawal, "kind" | "target">;

/** Names the wanted state and not a toggle, so that sending it twice cannot undo it. */
type WithdrawalRequest = WithdrawalTarget & { withdrawn: boolean; reason: string };

async function setWithdrawn({ withdrawn, reason, ...target }: WithdrawalRequest) {
  const headers = authorizationHeaders();
  return responseBody(
    withdrawn
      ? client.POST("/api/v1/withdrawals", { body: { ...target, reason }, headers })
      : client.POST("/api/v1/restorations", { body: target, headers }),
  );
}

/** Withdraws or restores. Any figure may change, so every query is refetched. */
export function useSetWithdrawn() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: setWithdrawn,
    onSuccess: () => queryClient.invalidateQueries(),
    // Someone else may have been first, and the page should then show that.
    onError: () => void queryClient.invalidateQueries(),
  });
}

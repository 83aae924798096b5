import { useMutation, useQueryClient } from "@tanstack/react-query";
import { answerOf, authorisation, client } from "./client";
import type { Withdrawal } from "./types";

export type Target = Pick<Withdrawal, "kind" | "target">;

/** It names the state wanted, so that sending it twice cannot undo it. */
type Request = Target & { withdrawn: boolean; reason: string };

async function setWithdrawn({ withdrawn, reason, ...target }: Request) {
  const headers = authorisation();
  return answerOf(
    withdrawn
      ? client.POST("/api/v1/withdrawals", { body: { ...target, reason }, headers })
      : client.POST("/api/v1/restorations", { body: target, headers }),
  );
}

/** Withdraws or restores. Any figure may change, so everything is asked again. */
export function useSetWithdrawn() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: setWithdrawn,
    onSuccess: () => queryClient.invalidateQueries(),
    // Someone else may have been first, and the page should then show that.
    onError: () => void queryClient.invalidateQueries(),
  });
}

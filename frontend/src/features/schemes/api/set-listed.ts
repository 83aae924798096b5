import { useMutation, useQueryClient } from "@tanstack/react-query";
import { authorizationHeaders, client, responseBody } from "@/api/client";

/** It changes the catalog and the default comparisons, so everything is asked again. */
export function useSetListed() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: async (body: { scheme: string; listed: boolean }) =>
      responseBody(client.POST("/api/v1/listings", { body, headers: authorizationHeaders() })),
    onSuccess: () => queryClient.invalidateQueries(),
  });
}

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { authorizationHeaders, client, responseBody } from "@/api/client";
import { JOBS_KEY } from "./list-jobs";

export function useCancelJob() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: async (id: string) =>
      responseBody(
        client.POST("/api/v1/jobs/{id}/cancel", {
          params: { path: { id } },
          headers: authorizationHeaders(),
        }),
      ),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: [JOBS_KEY] }),
  });
}

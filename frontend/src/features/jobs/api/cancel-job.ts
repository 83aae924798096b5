import { useMutation, useQueryClient } from "@tanstack/react-query";
import { answerOf, authorisation, client } from "@/api/client";
import { JOBS_KEY } from "./list-jobs";

export function useCancelJob() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: async (id: string) =>
      answerOf(
        client.POST("/api/v1/jobs/{id}/cancel", {
          params: { path: { id } },
          headers: authorisation(),
        }),
      ),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: [JOBS_KEY] }),
  });
}

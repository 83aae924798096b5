import { useQuery } from "@tanstack/react-query";
import { answerOf, client } from "@/api/client";
import { isActive, POLL_MS } from "@/features/jobs/status";

export const useJob = (id: string) =>
  useQuery({
    queryKey: ["job", id],
    queryFn: () => answerOf(client.GET("/api/v1/jobs/{id}", { params: { path: { id } } })),
    refetchInterval: ({ state }) => (state.data && isActive(state.data) ? POLL_MS : false),
  });

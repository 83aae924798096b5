import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { isActive, POLL_MS } from "@/features/jobs/status";
import { JOBS_KEY } from "./list-jobs";

export const useJob = (id: string) =>
  useQuery({
    queryKey: [JOBS_KEY, id],
    queryFn: () => responseBody(client.GET("/api/v1/jobs/{id}", { params: { path: { id } } })),
    refetchInterval: ({ state }) => (state.data && isActive(state.data) ? POLL_MS : false),
  });

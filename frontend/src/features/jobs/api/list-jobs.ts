import { useQuery } from "@tanstack/react-query";
import { answerOf, client } from "@/api/client";
import { isActive, POLL_MS } from "@/features/jobs/status";

export const JOBS_KEY = "jobs";

/** Newest first. It polls when idle too, since jobs also come from other clients. */
export const useJobs = (search = "") =>
  useQuery({
    queryKey: [JOBS_KEY, { search }],
    queryFn: () => answerOf(client.GET("/api/v1/jobs", { querySerializer: () => search })),
    refetchInterval: ({ state }) => (state.data?.items.some(isActive) ? POLL_MS : 10 * POLL_MS),
  });

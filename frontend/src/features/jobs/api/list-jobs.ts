import { useQuery } from "@tanstack/react-query";
import { answerOf, client } from "@/api/client";
import { isActive, POLL_MS } from "@/features/jobs/status";

export const JOBS_KEY = "jobs";

/** Newest first. It polls when idle too, since jobs also come from other clients. */
export const useRecentJobs = () =>
  useQuery({
    queryKey: [JOBS_KEY],
    queryFn: async () => (await answerOf(client.GET("/api/v1/jobs"))).items,
    refetchInterval: ({ state }) => (state.data?.some(isActive) ? POLL_MS : 10 * POLL_MS),
  });

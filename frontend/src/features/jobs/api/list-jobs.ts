import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { isActive, POLL_MS } from "@/features/jobs/status";

export const JOBS_KEY = "jobs";

/** Lists jobs, newest first. It polls when idle too, since other clients also submit jobs. */
export const useJobs = (search = "") =>
  useQuery({
    queryKey: [JOBS_KEY, { search }],
    queryFn: () => responseBody(client.GET("/api/v1/jobs", { querySerializer: () => search })),
    refetchInterval: ({ state }) => (state.data?.items.some(isActive) ? POLL_MS : 10 * POLL_MS),
  });

import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "./client";
import type { Sweep } from "./types";

export interface JobRequest {
  sweep: Sweep;
  skipMeasured?: boolean;
  testbed?: string | null;
}

export function estimateJob({ sweep, skipMeasured, testbed }: JobRequest, signal: AbortSignal) {
  const params = { query: { skip_measured: skipMeasured, testbed } };
  return responseBody(client.POST("/api/v1/jobs/estimate", { body: sweep, params, signal }));
}

/** Estimates the seconds that these jobs take together. */
export const useJobsDuration = (requests: JobRequest[], enabled: boolean) =>
  useQuery({
    queryKey: ["duration", requests],
    queryFn: async ({ signal }) => {
      let seconds = 0;
      // In turn, since the server limits how many heavy requests one sender has under way.
      for (const request of requests) seconds += (await estimateJob(request, signal)).seconds;
      return seconds;
    },
    enabled,
    staleTime: 60_000,
    refetchOnWindowFocus: false,
  });

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { authorizationHeaders, client, responseBody } from "@/api/client";
import type { JobRequest } from "@/api/estimate-jobs";
import { CATALOG_KEY } from "@/api/get-catalog";
import type { Job } from "@/api/types";
import { JOBS_KEY } from "./list-jobs";

/**
 * A button's idempotency keys, by request. Equal requests share a key, so the server answers a
 * second press, or a retry after a lost answer, with the first job.
 */
const useIdempotencyKeys = () => useState(() => new Map<string, string>())[0];

async function submitJob(request: JobRequest, keys: Map<string, string>): Promise<Job> {
  const text = JSON.stringify(request);
  const key = keys.get(text) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  keys.set(text, key);
  return responseBody(
    client.POST("/api/v1/jobs", {
      body: request.sweep,
      headers: authorizationHeaders(),
      params: {
        query: { skip_measured: request.skipMeasured, testbed: request.testbed },
        header: { "Idempotency-Key": key },
      },
    }),
  );
}

export const NOT_SUBMITTED = "The job was not submitted";

/** Submits a job. While the component is mounted, one request makes one job however often it is sent. */
export function useSubmitJob(onSubmitted?: (job: Job) => void) {
  const queryClient = useQueryClient();
  const keys = useIdempotencyKeys();
  const [reported] = useState(() => new Set<string>());
  return useMutation({
    mutationFn: (request: JobRequest) => submitJob(request, keys),
    onSuccess: (job, { sweep }) => {
      // Submitting a description adds a scheme to the catalog.
      if (sweep.descriptions?.length)
        void queryClient.invalidateQueries({ queryKey: [CATALOG_KEY] });
      if (!reported.has(job.id)) onSubmitted?.(job);
      reported.add(job.id);
      return queryClient.invalidateQueries({ queryKey: [JOBS_KEY] });
    },
  });
}

/** Submits jobs in turn. Until `allowRepeat` is called, no request makes a second job. */
export function useSubmitJobs() {
  const queryClient = useQueryClient();
  const keys = useIdempotencyKeys();
  const submission = useMutation({
    mutationFn: async (requests: JobRequest[]) => {
      const jobs = [];
      for (const request of requests) jobs.push(await submitJob(request, keys));
      return jobs;
    },
    onSettled: () => queryClient.invalidateQueries({ queryKey: [JOBS_KEY] }),
  });
  return { submission, allowRepeat: () => keys.clear() };
}

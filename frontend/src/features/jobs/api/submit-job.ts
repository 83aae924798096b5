import { useMutation, useQueryClient } from "@tanstack/react-query";
import { authorizationHeaders, client, responseBody } from "@/api/client";
import { CATALOG_KEY } from "@/api/get-catalog";
import type { Job, Sweep } from "@/api/types";
import { JOBS_KEY } from "./list-jobs";

export interface JobRequest {
  sweep: Sweep;
  skipMeasured?: boolean;
  testbed?: string | null;
}

// One key for each request, so that sending it again after a lost answer makes no second job.
const idempotencyKeys = new WeakMap<JobRequest, string>();

async function submitJob(request: JobRequest): Promise<Job> {
  const key = idempotencyKeys.get(request) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  idempotencyKeys.set(request, key);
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

export function useSubmitJob(onSubmitted?: (job: Job) => void) {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: submitJob,
    onSuccess: (job, { sweep }) => {
      // Submitting a description adds a scheme to the catalog.
      if (sweep.descriptions?.length)
        void queryClient.invalidateQueries({ queryKey: [CATALOG_KEY] });
      onSubmitted?.(job);
      return queryClient.invalidateQueries({ queryKey: [JOBS_KEY] });
    },
  });
}

/** Submits jobs in turn. Each keeps its idempotency key, so a retry repeats none that succeeded. */
export function useSubmitJobs() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: async (requests: JobRequest[]) => {
      for (const request of requests) await submitJob(request);
    },
    onSettled: () => queryClient.invalidateQueries({ queryKey: [JOBS_KEY] }),
  });
}

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { answerOf, authorisation, client } from "@/api/client";
import { CATALOG_KEY } from "@/api/get-catalog";
import type { Job, Sweep } from "@/api/types";
import { JOBS_KEY } from "./list-jobs";

export interface JobRequest {
  sweep: Sweep;
  skipMeasured?: boolean;
  testbed?: string | null;
}

// One key for each request, so that sending it again after a lost answer makes no second job.
const keys = new WeakMap<JobRequest, string>();

async function submitJob(request: JobRequest): Promise<Job> {
  const key = keys.get(request) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  keys.set(request, key);
  return answerOf(
    client.POST("/api/v1/jobs", {
      body: request.sweep,
      headers: authorisation(),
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
      // A description has become a scheme.
      if (sweep.descriptions?.length)
        void queryClient.invalidateQueries({ queryKey: [CATALOG_KEY] });
      onSubmitted?.(job);
      return queryClient.invalidateQueries({ queryKey: [JOBS_KEY] });
    },
  });
}

/** In turn. Each keeps its key, so trying again after a refusal repeats none that got through. */
export function useSubmitJobs() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: async (requests: JobRequest[]) => {
      for (const request of requests) await submitJob(request);
    },
    onSettled: () => queryClient.invalidateQueries({ queryKey: [JOBS_KEY] }),
  });
}

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { authorizationHeaders, client, responseBody } from "@/api/client";
import type { JobRequest } from "@/api/estimate-jobs";
import { CATALOG_KEY } from "@/api/get-catalog";
import type { Job } from "@/api/types";
import { isActive } from "@/features/jobs/status";
import { useStoredDraft } from "@/lib/use-stored-draft";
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

const MOST_REMEMBERED = 5;

/**
 * Submits a request under the key of its earlier job, while that is active: a second job for what
 * is not yet measured would measure the same cells. The keys outlive the page.
 */
function useSubmitUnlessActive(keys: Map<string, string>) {
  const [sent, setSent] = useStoredDraft<{ text: string; key: string; id: string }[]>("sent", []);
  return async (request: JobRequest) => {
    const text = JSON.stringify(request);
    const earlier = sent.find((each) => each.text === text);
    if (earlier && !keys.has(text)) {
      const path = { id: earlier.id };
      const { data } = await client.GET("/api/v1/jobs/{id}", { params: { path } });
      if (data && isActive(data)) keys.set(text, earlier.key);
    }
    const job = await submitJob(request, keys);
    const others = sent.filter((each) => each !== earlier);
    setSent([{ text, key: keys.get(text)!, id: job.id }, ...others].slice(0, MOST_REMEMBERED));
    return job;
  };
}

export const NOT_SUBMITTED = "The job was not submitted";

/** Submits a job. While the component is mounted, one request makes one job however often it is sent. */
export function useSubmitJob(onSubmitted?: (job: Job) => void) {
  const queryClient = useQueryClient();
  const keys = useIdempotencyKeys();
  const submitUnlessActive = useSubmitUnlessActive(keys);
  const [reported] = useState(() => new Set<string>());
  return useMutation({
    mutationFn: (request: JobRequest) =>
      request.skipMeasured ? submitUnlessActive(request) : submitJob(request, keys),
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

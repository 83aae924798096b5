import { useMutation, useQueryClient } from "@tanstack/react-query";
import { answerOf, ApiError, client } from "@/api/client";
import type { Job, Sweep } from "@/api/types";
import { getToken } from "@/lib/token";
import { JOBS_KEY } from "./list-jobs";

async function submitJob(sweep: Sweep): Promise<Job> {
  const token = getToken();
  if (!token) {
    throw new ApiError(
      "Submitting a job takes a token. `pairbench up` prints it in its link, and keeps it in its data folder.",
      401,
    );
  }
  const headers = { Authorization: `Bearer ${token}` };
  return answerOf(client.POST("/api/v1/jobs", { body: sweep, headers }));
}

export function useSubmitJob(onSubmitted?: (job: Job) => void) {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: submitJob,
    onSuccess: (job) => {
      onSubmitted?.(job);
      return queryClient.invalidateQueries({ queryKey: [JOBS_KEY] });
    },
  });
}

export type Submission = ReturnType<typeof useSubmitJob>;

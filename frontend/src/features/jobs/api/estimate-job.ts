import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answerOf, client } from "@/api/client";
import type { JobRequest } from "./submit-job";

/** It asks once typing pauses. `current` is false while the answer is for an earlier request. */
export function useEstimate(request: JobRequest | null) {
  const wanted = JSON.stringify(request);
  const [asked] = useDebouncedValue(wanted, 300);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["estimate", asked],
    queryFn: ({ signal }) => {
      const { sweep, skipMeasured, testbed } = JSON.parse(asked) as JobRequest;
      const params = { query: { skip_measured: skipMeasured, testbed } };
      return answerOf(client.POST("/api/v1/jobs/estimate", { body: sweep, params, signal }));
    },
    enabled: asked !== "null",
    placeholderData: keepPreviousData,
    // Workers come and go.
    refetchInterval: ({ state }) => !state.error?.permanent && 10_000,
  });
  const settled = asked === wanted;
  return { data, error: settled ? error : null, current: settled && !isPlaceholderData };
}

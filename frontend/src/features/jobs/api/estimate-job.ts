import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import type { JobRequest } from "./submit-job";

/**
 * Estimates a job once typing pauses. `current` is false while the data is for an older request.
 */
export function useJobEstimate(request: JobRequest | null) {
  const latest = JSON.stringify(request);
  const [debounced] = useDebouncedValue(latest, 300);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["estimate", debounced],
    queryFn: ({ signal }) => {
      const { sweep, skipMeasured, testbed } = JSON.parse(debounced) as JobRequest;
      const params = { query: { skip_measured: skipMeasured, testbed } };
      return responseBody(client.POST("/api/v1/jobs/estimate", { body: sweep, params, signal }));
    },
    enabled: debounced !== "null",
    placeholderData: keepPreviousData,
    // Workers come and go.
    refetchInterval: ({ state }) => !state.error?.permanent && 10_000,
  });
  const settled = debounced === latest;
  return { data, error: settled ? error : null, current: settled && !isPlaceholderData };
}

import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { estimateJob, type JobRequest } from "@/api/estimate-jobs";

/**
 * Estimates a job once typing pauses. `current` is false while the data is for an older request.
 */
export function useJobEstimate(request: JobRequest | null) {
  const latest = JSON.stringify(request);
  const [debounced] = useDebouncedValue(latest, 300);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["estimate", debounced],
    queryFn: ({ signal }) => estimateJob(JSON.parse(debounced) as JobRequest, signal),
    enabled: debounced !== "null",
    placeholderData: keepPreviousData,
    // Workers come and go.
    refetchInterval: ({ state }) => !state.error?.permanent && 10_000,
  });
  const settled = debounced === latest;
  return { data, error: settled ? error : null, current: settled && !isPlaceholderData };
}

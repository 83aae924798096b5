import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import type { DesignerSettings } from "@/features/designer/settings";

/** Estimates the catalog's schemes on the curves of a user's CSV of costs. */
export function useCostTableEstimates(
  text: string | undefined,
  { attributes, sharing, weights }: DesignerSettings,
) {
  const query = { attributes, sharing, weights };
  return useQuery({
    queryKey: ["designer", "cost-table", text, query],
    queryFn:
      text === undefined
        ? skipToken
        : ({ signal }) =>
            responseBody(
              client.POST("/api/v1/designer/cost-table", {
                params: { query },
                body: text,
                bodySerializer: (body) => body,
                headers: { "Content-Type": "text/csv" },
                signal,
              }),
            ),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { COMPARISONS_KEY } from "@/api/get-comparison";
import type { EstimateRequest } from "@/features/designer/types";

/**
 * Estimates each placement's cost. It is refetched as jobs measure building blocks.
 * The result carries the description that was estimated.
 */
export const usePlacementEstimates = (body: EstimateRequest | undefined) =>
  useQuery({
    queryKey: [COMPARISONS_KEY, "designer", body],
    queryFn: body
      ? async ({ signal }) => ({
          description: body.description,
          ...(await responseBody(client.POST("/api/v1/designer/estimates", { body, signal }))),
        })
      : skipToken,
    placeholderData: keepPreviousData,
  });

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { COMPARISONS_KEY } from "@/api/get-comparison";
import type { EstimateRequest } from "@/features/designer/types";

/** Estimates each placement's cost. It is refetched as jobs measure building blocks. */
export const usePlacementEstimates = (body: EstimateRequest) =>
  useQuery({
    queryKey: [COMPARISONS_KEY, "designer", body],
    queryFn: ({ signal }) =>
      responseBody(client.POST("/api/v1/designer/estimates", { body, signal })),
    placeholderData: keepPreviousData,
  });

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { COMPARISONS_KEY } from "@/api/get-comparison";
import type { JsonResponse } from "@/api/types";

export type Blocks = JsonResponse<"/api/v1/building-blocks">;

export const useBuildingBlocks = (query: string) =>
  useQuery({
    queryKey: [COMPARISONS_KEY, "building-blocks", query],
    queryFn: ({ signal }) =>
      responseBody(
        client.GET("/api/v1/building-blocks", { querySerializer: () => query, signal }),
      ) as Promise<Blocks>,
    placeholderData: keepPreviousData,
  });

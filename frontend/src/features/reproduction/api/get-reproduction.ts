import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { COMPARISONS_KEY } from "@/api/get-comparison";
import type { Reproduction } from "@/features/reproduction/types";

export function useReproduction(query: string) {
  return useQuery({
    queryKey: [COMPARISONS_KEY, "reproduction", query],
    queryFn: ({ signal }) =>
      responseBody(
        client.GET("/api/v1/reproduction", { querySerializer: () => query, signal }),
      ) as Promise<Reproduction>,
    placeholderData: keepPreviousData,
  });
}

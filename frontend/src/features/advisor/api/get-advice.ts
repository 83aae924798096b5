import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { COMPARISONS_KEY } from "@/api/get-comparison";
import type { Advice } from "@/features/advisor/types";

export const useAdvice = (query: string) =>
  useQuery({
    queryKey: [COMPARISONS_KEY, "advisor", query],
    queryFn: ({ signal }) =>
      responseBody<unknown>(
        client.GET("/api/v1/advisor", { querySerializer: () => query, signal }),
      ) as Promise<Advice>,
    placeholderData: keepPreviousData,
  });

import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { COMPARISONS_KEY } from "@/api/get-comparison";
import type { BreakEvens } from "@/features/advisor/types";

export const useBreakEvens = (query: string) =>
  useQuery({
    queryKey: [COMPARISONS_KEY, "break-even", query],
    queryFn: ({ signal }) =>
      responseBody<unknown>(
        client.GET("/api/v1/break-even", { querySerializer: () => query, signal }),
      ) as Promise<BreakEvens>,
  });

import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { COMPARISONS_KEY } from "@/api/get-comparison";

export function usePublishedTables(query: string) {
  return useQuery({
    queryKey: [COMPARISONS_KEY, "published-tables", query],
    queryFn: ({ signal }) =>
      responseBody(
        client.GET("/api/v1/reproduction/tables", { querySerializer: () => query, signal }),
      ),
  });
}

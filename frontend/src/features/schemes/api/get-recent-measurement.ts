import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";

/** Fetches a recent measurement of a scheme's operation (the first page's last), or null. */
export const useRecentMeasurement = (scheme: string, operation: string) =>
  useQuery({
    queryKey: ["recent-measurement", scheme, operation],
    queryFn: async ({ signal }) => {
      const params = { query: { scheme: [scheme], operation: [operation] } };
      const { items } = await responseBody(client.GET("/api/v1/measurements", { params, signal }));
      return items.at(-1) ?? null;
    },
  });

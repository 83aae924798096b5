import { useQuery } from "@tanstack/react-query";
import { answerOf, client } from "@/api/client";

/** The newest on the first page of a scheme's measurements of one operation. Null if it has none. */
export const useRecentMeasurement = (scheme: string, operation: string) =>
  useQuery({
    queryKey: ["recent-measurement", scheme, operation],
    queryFn: async ({ signal }) => {
      const params = { query: { scheme: [scheme], operation: [operation] } };
      const { items } = await answerOf(client.GET("/api/v1/measurements", { params, signal }));
      return items.at(-1) ?? null;
    },
  });

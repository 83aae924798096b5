import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";

export const useGeneratedC = (description: string) =>
  useQuery({
    queryKey: ["designer", "c", description],
    queryFn: ({ signal }) =>
      responseBody(
        client.POST("/api/v1/designer/c", { body: { description }, parseAs: "text", signal }),
      ),
    staleTime: Infinity,
  });

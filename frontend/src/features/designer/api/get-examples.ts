import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";

export const useExamples = () =>
  useQuery({
    queryKey: ["designer", "examples"],
    queryFn: () => responseBody(client.GET("/api/v1/designer/examples")),
    staleTime: Infinity,
  });

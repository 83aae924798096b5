import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";

export const useAdvisorGuide = () =>
  useQuery({
    queryKey: ["advisor", "guide"],
    queryFn: () => responseBody(client.GET("/api/v1/advisor/guide")),
    staleTime: Infinity,
  });

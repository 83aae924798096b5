import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "./client";

export const useWorkers = () =>
  useQuery({
    queryKey: ["workers"],
    queryFn: async () => (await responseBody(client.GET("/api/v1/workers"))).items,
    refetchInterval: 5000,
  });

import { useQuery } from "@tanstack/react-query";
import { answerOf, client } from "./client";

export const useWorkers = () =>
  useQuery({
    queryKey: ["workers"],
    queryFn: async () => (await answerOf(client.GET("/api/v1/workers"))).items,
    refetchInterval: 5000,
  });

import { useQuery } from "@tanstack/react-query";
import { answerOf, client } from "./client";

export const useTestbeds = (enabled = true) =>
  useQuery({
    queryKey: ["testbeds"],
    queryFn: async () => (await answerOf(client.GET("/api/v1/testbeds"))).items,
    refetchInterval: 15_000,
    enabled,
  });

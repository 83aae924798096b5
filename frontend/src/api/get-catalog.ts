import { useQuery } from "@tanstack/react-query";
import { answerOf, client } from "./client";

export const useCatalog = () =>
  useQuery({
    queryKey: ["catalog"],
    queryFn: () => answerOf(client.GET("/api/v1/catalog")),
    staleTime: 60_000,
  });

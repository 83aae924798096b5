import { useQuery } from "@tanstack/react-query";
import { answerOf, client } from "./client";

export const CATALOG_KEY = "catalog";

export const useCatalog = () =>
  useQuery({
    queryKey: [CATALOG_KEY],
    queryFn: () => answerOf(client.GET("/api/v1/catalog")),
    staleTime: 60_000,
  });

import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "./client";

export const CATALOG_KEY = "catalog";

export const useCatalog = () =>
  useQuery({
    queryKey: [CATALOG_KEY],
    queryFn: () => responseBody(client.GET("/api/v1/catalog")),
    staleTime: 60_000,
  });

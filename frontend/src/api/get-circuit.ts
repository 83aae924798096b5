import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "./client";

export const circuitKey = (id: string) => ["circuit", id];

/** Gets an uploaded circuit's sizes. It does not ask about an id that is only half typed. */
export const useCircuit = (id: string) =>
  useQuery({
    queryKey: circuitKey(id),
    queryFn: ({ signal }) =>
      responseBody(client.GET("/api/v1/circuits/{id}", { params: { path: { id } }, signal })),
    enabled: /^[0-9a-f]{20}$/.test(id),
    staleTime: Infinity,
  });

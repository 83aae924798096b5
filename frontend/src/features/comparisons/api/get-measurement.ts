import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import type { Provenance } from "@/api/comparisons";
import { COMPARISONS_KEY } from "@/api/get-comparison";

export const useMeasurement = (id: string) =>
  useQuery({
    queryKey: [COMPARISONS_KEY, "measurement", id],
    queryFn: () =>
      responseBody(
        client.GET("/api/v1/measurements/{id}", { params: { path: { id } } }),
      ) as Promise<Provenance>,
  });

import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import type { Snapshot } from "@/api/comparisons";

const PATH = "/api/v1/snapshots/{id}";

export const useSnapshot = (id: string) =>
  useQuery({
    queryKey: ["snapshot", id],
    queryFn: () =>
      responseBody(client.GET(PATH, { params: { path: { id } } })) as Promise<Snapshot>,
    staleTime: Infinity,
  });

export const useBibtex = (id: string) =>
  useQuery({
    queryKey: ["snapshot", id, "bibtex"],
    queryFn: () =>
      responseBody(
        client.GET(PATH, {
          params: { path: { id }, query: { format: "bibtex" } },
          parseAs: "text",
        }),
      ),
    staleTime: Infinity,
  });

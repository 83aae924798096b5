import { useQuery } from "@tanstack/react-query";
import { client, responseBody } from "./client";
import type { JsonResponse } from "./types";

/** Fetches every page of testbeds, from `cursor` on. */
async function fetchAllTestbeds(
  cursor?: string,
): Promise<JsonResponse<"/api/v1/testbeds">["items"]> {
  const page = await responseBody(
    client.GET("/api/v1/testbeds", { params: { query: { cursor } } }),
  );
  return page.next ? [...page.items, ...(await fetchAllTestbeds(page.next))] : page.items;
}

export const useTestbeds = (enabled = true) =>
  useQuery({
    queryKey: ["testbeds"],
    queryFn: () => fetchAllTestbeds(),
    refetchInterval: 15_000,
    enabled,
  });

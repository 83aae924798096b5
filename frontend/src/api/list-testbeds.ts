import { useQuery } from "@tanstack/react-query";
import { answerOf, client } from "./client";
import type { Answer } from "./types";

async function listFrom(cursor?: string): Promise<Answer<"/api/v1/testbeds">["items"]> {
  const page = await answerOf(client.GET("/api/v1/testbeds", { params: { query: { cursor } } }));
  return page.next ? [...page.items, ...(await listFrom(page.next))] : page.items;
}

export const useTestbeds = (enabled = true) =>
  useQuery({
    queryKey: ["testbeds"],
    queryFn: () => listFrom(),
    refetchInterval: 15_000,
    enabled,
  });

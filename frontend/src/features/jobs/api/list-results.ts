import { useDidUpdate } from "@mantine/hooks";
import { useInfiniteQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import type { Job } from "@/api/types";

/** The job's measurements, fetched again whenever more have landed. */
export function useJobResults({ id, progress }: Job) {
  const results = useInfiniteQuery({
    queryKey: ["results", id],
    queryFn: ({ pageParam: cursor }) =>
      responseBody(client.GET("/api/v1/measurements", { params: { query: { job: id, cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => {
      const items = pages.flatMap((page) => page.items);
      // A page can end in the middle of a cell, which would seem to lack operations.
      const cut = pages.at(-1)?.next && items.at(-1)?.cell;
      return items.filter(({ cell }) => cell !== cut);
    },
    enabled: progress.succeeded > 0,
  });
  useDidUpdate(() => void results.refetch(), [progress.succeeded]);
  return results;
}

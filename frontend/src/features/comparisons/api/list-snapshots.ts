import { useInfiniteQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";

export const useSnapshots = () =>
  useInfiniteQuery({
    queryKey: ["snapshots"],
    queryFn: ({ pageParam: cursor }) =>
      responseBody(client.GET("/api/v1/snapshots", { params: { query: { cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });

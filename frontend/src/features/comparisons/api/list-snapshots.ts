import { useInfiniteQuery } from "@tanstack/react-query";
import { answerOf, client } from "@/api/client";

export const useSnapshots = () =>
  useInfiniteQuery({
    queryKey: ["snapshots"],
    queryFn: ({ pageParam: cursor }) =>
      answerOf(client.GET("/api/v1/snapshots", { params: { query: { cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });

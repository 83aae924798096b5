import { useInfiniteQuery } from "@tanstack/react-query";
import { answerOf, client } from "@/api/client";

/** Newest first. */
export const useUploads = () =>
  useInfiniteQuery({
    queryKey: ["uploads"],
    queryFn: ({ pageParam: cursor }) =>
      answerOf(client.GET("/api/v1/uploads", { params: { query: { cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });

import { useInfiniteQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";

/** Lists uploads, newest first. */
export const useUploads = () =>
  useInfiniteQuery({
    queryKey: ["uploads"],
    queryFn: ({ pageParam: cursor }) =>
      responseBody(client.GET("/api/v1/uploads", { params: { query: { cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });

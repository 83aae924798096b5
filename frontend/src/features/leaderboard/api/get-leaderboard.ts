import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answerOf, client } from "@/api/client";
import type { Leaderboard } from "@/api/types";

export const LEADERBOARD_KEY = "leaderboard";

/** The page's query string is the API's, which checks it and fills in the defaults. */
export const useLeaderboard = (search: string) =>
  useQuery({
    queryKey: [LEADERBOARD_KEY, search],
    queryFn: ({ signal }) =>
      answerOf(client.GET("/api/v1/leaderboard", { querySerializer: () => search, signal })) as Promise<Leaderboard>,
    placeholderData: keepPreviousData,
  });

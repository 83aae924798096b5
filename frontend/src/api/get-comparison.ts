import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "./client";
import type { AvailableConditions, ComparisonKind, Comparisons } from "./comparisons";

export const COMPARISONS_KEY = "comparisons";

type ComparisonResponse<K extends ComparisonKind> = Comparisons[K] &
  (K extends "leaderboard" ? AvailableConditions : unknown);

/** Fetches a comparison, unless `parameters` is undefined. The API fills in the defaults. */
export function useComparison<K extends ComparisonKind>(
  kind: K,
  parameters: URLSearchParams | undefined,
) {
  const query = parameters?.toString();
  // Every kind is called alike, so one route's type stands for them all.
  const path = `/api/v1/${kind}` as "/api/v1/leaderboard";
  return useQuery({
    queryKey: [COMPARISONS_KEY, kind, query],
    queryFn:
      query === undefined
        ? skipToken
        : ({ signal }) =>
            responseBody<unknown>(
              client.GET(path, { querySerializer: () => query, signal }),
            ) as Promise<ComparisonResponse<K>>,
    placeholderData: keepPreviousData,
  });
}

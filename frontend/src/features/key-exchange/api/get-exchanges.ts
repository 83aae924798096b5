import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { COMPARISONS_KEY } from "@/api/get-comparison";
import type { components } from "@/api/schema.gen";

export type Exchanges = components["schemas"]["ExchangesAnswer"];
export type Breakdown = components["schemas"]["Breakdown"];
export type Party = components["schemas"]["StepTime"]["party"];

export const FAMILY = "key-exchange";
export const PATH = "/key-exchange";
export const PARTIES = ["server", "client"] as const;
export const PHASES = ["offline", "online"] as const;

export const totalOf = (row: Breakdown, party: Party, phase: string | null) =>
  row.totals.find((total) => total.party === party && total.phase === phase)!;

/** Fetches the key exchanges' breakdown. The API checks the parameters and fills in defaults. */
export function useExchanges(query: string) {
  return useQuery({
    queryKey: [COMPARISONS_KEY, PATH, query],
    queryFn: ({ signal }) =>
      // Only a `format` would make the answer text, and the page asks for none.
      responseBody(
        client.GET(`/api/v1${PATH}`, { querySerializer: () => query, signal }),
      ) as Promise<Exchanges>,
    placeholderData: keepPreviousData,
  });
}

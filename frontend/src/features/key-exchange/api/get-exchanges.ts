import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";
import { COMPARISONS_KEY } from "@/api/get-comparison";
import type { components } from "@/api/schema.gen";
import { withParameters } from "@/lib/url-parameters";

export type Exchanges = components["schemas"]["ExchangesAnswer"];
export type Breakdown = components["schemas"]["Breakdown"];
export type Party = components["schemas"]["StepTime"]["party"];

export const PATH = "/key-exchange";
export const PARTIES = ["server", "client"] as const;
export const PHASES = ["offline", "online"] as const;

export const totalOf = (row: Breakdown, party: Party, phase: string | null) =>
  row.totals.find((total) => total.party === party && total.phase === phase)!;

/** Fetches the key exchanges' breakdown. The API checks the parameters and fills in defaults. */
export function useExchanges(parameters: URLSearchParams) {
  const query = withParameters(parameters, { format: "" }).toString();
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

import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "@/api/client";

/** Checks a description once typing pauses. The result carries the text that was checked. */
export function useDescriptionCheck(text: string) {
  const [description] = useDebouncedValue(text, 400);
  return useQuery({
    queryKey: ["designer", "check", description],
    queryFn: async ({ signal }) => ({
      description,
      ...(await responseBody(
        client.POST("/api/v1/designer/check", { body: { description }, signal }),
      )),
    }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

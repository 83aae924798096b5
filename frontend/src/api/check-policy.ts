import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { client, responseBody } from "./client";
import type { components } from "./schema.gen";

export type PolicyCheck = components["schemas"]["PolicyCheck"];
export type PolicyFault = components["schemas"]["PolicyFault"];
export type PolicyNode = components["schemas"]["PolicyNode"];

/**
 * Checks a policy on the server once typing pauses. The result carries the text that was checked.
 */
export function usePolicyCheck(policy: string, holds: string) {
  const [debouncedPolicy] = useDebouncedValue(policy, 250);
  const [debouncedHolds] = useDebouncedValue(holds, 250);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["policy", debouncedPolicy, debouncedHolds],
    queryFn: async ({ signal }) => {
      const body = {
        policy: debouncedPolicy,
        holds: debouncedHolds.trim() ? debouncedHolds : null,
      };
      const check = await responseBody(client.POST("/api/v1/policies/check", { body, signal }));
      return { ...check, text: debouncedPolicy };
    },
    enabled: !!debouncedPolicy.trim(),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const hasText = !!policy.trim();
  const current = debouncedPolicy === policy && debouncedHolds === holds && !isPlaceholderData;
  return { check: hasText ? data : undefined, error: hasText ? error : null, current };
}

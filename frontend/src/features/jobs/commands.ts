import { withQuery } from "@/lib/address";
import { apiUrl, shellQuote } from "@/lib/shell";
import type { JobRequest } from "./api/submit-job";

/** Both take the token from the environment, so that neither gives it away when it is shared. */
export function commandsFor({ sweep, skipMeasured, testbed }: JobRequest) {
  const body = shellQuote(JSON.stringify(sweep));
  const flags = `${skipMeasured ? " --skip-measured" : ""}${testbed ? ` --testbed ${shellQuote(testbed)}` : ""}`;
  const query = new URLSearchParams({
    ...(skipMeasured && { skip_measured: "true" }),
    ...(testbed && { testbed }),
  }).toString();
  const lines = (...parts: string[]) => parts.join(" \\\n  ");
  return {
    "Command line": lines(
      `printf %s ${body}`,
      `| pairbench submit - --server ${shellQuote(location.origin)}${flags}`,
    ),
    curl: lines(
      `curl ${shellQuote(apiUrl(withQuery("/jobs", query)))}`,
      `-H "Authorization: Bearer $PAIRBENCH_TOKEN"`,
      `-H 'Content-Type: application/json'`,
      `-d ${body}`,
    ),
  };
}

import type { JobRequest } from "@/api/estimate-jobs";
import { apiUrl, shellQuote } from "@/lib/shell";
import { withQuery } from "@/lib/url-parameters";

/**
 * Builds shell commands that submit the job. They read the token from the environment, so that they
 * are safe to share.
 */
export function submitCommands({ sweep, skipMeasured, testbed }: JobRequest) {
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

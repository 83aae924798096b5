import { apiUrl, shellQuote } from "@/lib/shell";
import type { JobRequest } from "./api/submit-job";

/** Both take the token from the environment, so that neither gives it away when it is shared. */
export function commandsFor({ sweep, skipMeasured }: JobRequest) {
  const body = shellQuote(JSON.stringify(sweep));
  const lines = (...parts: string[]) => parts.join(" \\\n  ");
  return {
    "Command line": lines(
      `printf %s ${body}`,
      `| pairbench submit - --server ${shellQuote(location.origin)}${skipMeasured ? " --skip-measured" : ""}`,
    ),
    curl: lines(
      `curl ${shellQuote(apiUrl(skipMeasured ? "/jobs?skip_measured=true" : "/jobs"))}`,
      `-H "Authorization: Bearer $PAIRBENCH_TOKEN"`,
      `-H 'Content-Type: application/json'`,
      `-d ${body}`,
    ),
  };
}

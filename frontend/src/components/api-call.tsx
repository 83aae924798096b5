import { Stack } from "@mantine/core";
import { apiUrl, shellQuote } from "@/lib/shell";
import { Copyable } from "./copyable";

/** Shows the curl commands that fetch a view's data. Each path comes after `/api/v1`. */
export function ApiCall({ paths }: { paths: string[] }) {
  const commands = paths.map((path) => `curl ${shellQuote(apiUrl(path))}`);
  return (
    <details>
      <summary>The API call behind this view</summary>
      <Stack mt="xs">
        <Copyable label="curl" text={commands.join("\n")} />
      </Stack>
    </details>
  );
}

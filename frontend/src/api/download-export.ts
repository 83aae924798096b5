import { useMutation } from "@tanstack/react-query";
import { client, responseBody } from "./client";

interface ExportRequest {
  /** The path after `/api/v1`. */
  path: string;
  query: string;
  filename: string;
}

/** Fetches an export and saves it. A plain link would not send a private server's token. */
async function downloadExport({ path, query, filename }: ExportRequest) {
  const route = `/api/v1${path}` as "/api/v1/leaderboard";
  const file = await responseBody(
    client.GET(route, { querySerializer: () => query, parseAs: "blob" }),
  );
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  URL.revokeObjectURL(href);
}

export const useDownloadExport = () => useMutation({ mutationFn: downloadExport });

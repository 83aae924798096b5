import createClient from "openapi-fetch";
import { getToken, storeToken, TOKEN_HINT } from "@/lib/token";
import { fetchWithRetries, retryAfter } from "./retry-after";
import type { paths } from "./schema.gen";
import type { Problem } from "./types";

const UNREACHABLE =
  "The API cannot be reached. Check that `pairbench up` is running, then try again.";

/**
 * A failed request. `message` can be shown to the user. `status` is 0 if the API did not answer.
 */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status = 0,
    readonly field: string | null = null,
    /** The server was busy, and the client has already waited and retried as long as it will. */
    readonly busy = false,
  ) {
    super(message);
  }

  /** Whether repeating the request would fail in the same way. */
  get permanent() {
    return this.status >= 400 && this.status < 500 && !this.busy;
  }
}

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: ApiError;
  }
}

export const client = createClient<paths>({ fetch: fetchWithRetries });

const TOKEN_CHECK_PATH = "/api/v1/tokens/current";
let tokenCheck: Promise<unknown> = Promise.resolve();

/** Stores a token if the server accepts it. Otherwise it throws, and the stored one stays. */
export function replaceToken(token: string): Promise<void> {
  const headers = { Authorization: `Bearer ${token}` };
  const stored = responseBody(client.GET(TOKEN_CHECK_PATH, { headers })).then(() =>
    storeToken(token),
  );
  tokenCheck = Promise.allSettled([stored]);
  return stored;
}

// Reads carry the token too, since a server may make them private.
client.use({
  async onRequest({ request, schemaPath }) {
    if (schemaPath === TOKEN_CHECK_PATH) return;
    // Otherwise a request could go out with the token that is about to be replaced.
    await tokenCheck;
    if (getToken()) request.headers.set("Authorization", authorizationHeaders().Authorization);
  },
});

/** Returns the headers for a write. Throws if this browser has no token. */
export function authorizationHeaders() {
  const token = getToken();
  if (!token) throw new ApiError(`This takes a token. ${TOKEN_HINT}`, 401);
  return { Authorization: `Bearer ${token}` };
}

/** Returns the body of a successful response, and throws an `ApiError` for anything else. */
export async function responseBody<T>(
  call: Promise<{ data?: T; error?: Problem; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call.catch(() => {
    throw new ApiError(UNREACHABLE);
  });
  if (data !== undefined) return data;
  const busy = retryAfter(response) !== null;
  // A proxy in front of the API answers with its own page, not a problem document.
  if (!error?.detail) throw new ApiError(`${UNREACHABLE} (HTTP ${response.status})`, 0, null, busy);
  throw new ApiError(error.detail, response.status, error.field, busy);
}

import { useSyncExternalStore } from "react";

export const MAX_RETRIES = 5;
/** The total wait allowed for one request. The API's longest `Retry-After` is a minute. */
export const MAX_WAIT_SECONDS = 60;

/** Returns the seconds that a busy server asks us to wait, or null for any other response. */
export function retryAfter({ status, headers }: Response): number | null {
  const seconds = headers.get("Retry-After") ?? "";
  return (status === 429 || status === 503) && /^\d+$/.test(seconds) ? Number(seconds) : null;
}

/**
 * Fetches, and retries after `Retry-After` while the server is busy. A refused request had no
 * effect, so writes are safe to repeat too. Past either limit, returns the refusal.
 */
export async function fetchWithRetries(request: Request): Promise<Response> {
  // Not `clone()`, which makes the body a stream that the browser's tools cannot show.
  const body = request.method === "GET" ? null : await request.arrayBuffer();
  for (let retries = 0, waited = 0; ; retries++) {
    const response = await fetch(new Request(request, { body }));
    const seconds = retryAfter(response);
    if (seconds === null || retries === MAX_RETRIES) return response;
    waited += seconds;
    if (waited > MAX_WAIT_SECONDS) return response;
    await wait(seconds, request.signal);
    request.signal.throwIfAborted();
  }
}

let waitingRequests = 0;
const listeners = new Set<() => void>();

function countWaiting(change: number) {
  waitingRequests += change;
  listeners.forEach((listener) => listener());
}

/** Sleeps for `seconds`, or until the request is aborted. */
async function wait(seconds: number, signal: AbortSignal) {
  countWaiting(1);
  await new Promise((resolve) => {
    setTimeout(resolve, seconds * 1000);
    signal.addEventListener("abort", resolve, { once: true });
  });
  countWaiting(-1);
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Whether any request is waiting to be sent again. */
export const useServerIsBusy = () => useSyncExternalStore(subscribe, () => waitingRequests > 0);

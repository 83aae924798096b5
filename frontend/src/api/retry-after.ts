import { useSyncExternalStore } from "react";

export const MOST_RETRIES = 5;
/** In all, for one request. The API's longest `Retry-After` is a minute. */
export const MOST_WAIT_SECONDS = 60;

/** The seconds after which a busy server wants the request again. Null for any other answer. */
export function retryAfter({ status, headers }: Response): number | null {
  const seconds = headers.get("Retry-After") ?? "";
  return (status === 429 || status === 503) && /^\d+$/.test(seconds) ? Number(seconds) : null;
}

/**
 * `fetch`, which waits as long as a busy server asks and then sends the request again. Such a
 * refusal did nothing, so a write is safe to repeat too. Past either limit, it gives the refusal.
 */
export async function fetchWithRetries(request: Request): Promise<Response> {
  // Not `clone()`, which makes the body a stream that the browser's tools cannot show.
  const body = request.method === "GET" ? null : await request.arrayBuffer();
  for (let retries = 0, waited = 0; ; retries++) {
    const response = await fetch(new Request(request, { body }));
    const seconds = retryAfter(response);
    if (seconds === null || retries === MOST_RETRIES) return response;
    waited += seconds;
    if (waited > MOST_WAIT_SECONDS) return response;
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

/** It ends early if the request is aborted. */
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

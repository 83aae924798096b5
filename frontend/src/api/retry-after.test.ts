// @vitest-environment node
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { fetchWithRetries, MAX_RETRIES, MAX_WAIT_SECONDS } from "./retry-after";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const refusal = (status: number, after?: number | string) =>
  new Response(null, { status, headers: after === undefined ? {} : { "Retry-After": `${after}` } });

/** Sends a write to a stub that gives these answers, and then the last for ever. */
function send(answers: Response[], signal?: AbortSignal) {
  const start = Date.now();
  const sent: { second: number; request: Request }[] = [];
  vi.stubGlobal("fetch", (request: Request) => {
    sent.push({ second: (Date.now() - start) / 1000, request });
    return Promise.resolve(answers[sent.length - 1] ?? answers.at(-1));
  });
  const request = new Request("http://pairbench.test/", { method: "POST", body: "sweep", signal });
  return { sent, answer: fetchWithRetries(request) };
}

test("a refused request is sent again whole, after as long as each refusal asks", async () => {
  const { sent, answer } = send([refusal(503, 2), refusal(429, 5), new Response("done")]);
  await vi.runAllTimersAsync();
  expect(await (await answer).text()).toBe("done");
  expect(sent.map(({ second }) => second)).toEqual([0, 2, 7]);
  expect(await sent[2]!.request.text()).toBe("sweep");
});

test.each([
  ["the retries are used up", refusal(503, 1), MAX_RETRIES + 1],
  ["the time is used up", refusal(429, MAX_WAIT_SECONDS), 2],
  ["the wait is too long", refusal(503, MAX_WAIT_SECONDS + 1), 1],
  ["it names no time, and so may have done something", refusal(503), 1],
  ["its time is no number of seconds", refusal(503, "soon"), 1],
  ["it is not about load", refusal(500, 1), 1],
])("the refusal stands if %s", async (_, refused, requests) => {
  const { sent, answer } = send([refused]);
  await vi.runAllTimersAsync();
  expect(await answer).toBe(refused);
  expect(sent).toHaveLength(requests);
});

test("a request that is no longer wanted stops waiting", async () => {
  const controller = new AbortController();
  const { sent, answer } = send([refusal(503, 30)], controller.signal);
  await vi.advanceTimersByTimeAsync(1000);
  controller.abort();
  await expect(answer).rejects.toThrow("aborted");
  expect(sent).toHaveLength(1);
});

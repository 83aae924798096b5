import { expect, test } from "vitest";
import { verdict } from "./verdict";

function sentence(ranks: number[], provisional = false) {
  const rows = ranks.map((rank, i) => ({
    rank,
    name: "ABC".charAt(i),
    time_ns: 2e6 + i * 5e5,
    increase: i / 4,
  }));
  return verdict(rows, provisional).replaceAll("\u00a0", " ");
}

test("a winner is named with its time and its margin", () => {
  expect(sentence([1, 2, 3])).toBe("A wins at 2.00 ms; B takes 25 % longer.");
});

test("a tie names no winner, and the margin is to the first row outside it", () => {
  expect(sentence([1, 1, 3])).toBe(
    "A and B tie for first, within noise of 2.00 ms; C takes 50 % longer.",
  );
  expect(sentence([1, 1])).toBe("A and B tie for first, within noise of 2.00 ms.");
});

test("a large margin is a factor, which is one more than the increase", () => {
  const best = { rank: 1, name: "A", time_ns: 1e6, increase: 0 };
  const rows = [best, { rank: 2, name: "B", time_ns: 11e6, increase: 10 }];
  expect(verdict(rows, false)).toContain("B takes 11.0 times as long.");
});

test("nothing wins alone, or while measurements are missing", () => {
  expect(sentence([1])).toBe("A takes 2.00 ms, and has no measured rival here.");
  expect(sentence([1, 2], true)).toBe("A leads so far at 2.00 ms; B takes 25 % longer.");
});

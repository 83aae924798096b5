import { expect, test } from "vitest";
import type { Catalog } from "@/api/types";
import { readDraft, sweepOf } from "./draft";
import { covers } from "./status";

const catalog = {
  families: [
    {
      id: "f",
      workload_fields: [
        { id: "users", type: "integer" },
        { id: "recipients", type: "integer" },
        { id: "policy", type: "text" },
      ],
    },
  ],
  schemes: [
    { id: "a", family: "f" },
    { id: "b", family: "f" },
    { id: "c", family: "other" },
  ],
} as Catalog;

function sweep(search: string) {
  const { draft, family } = readDraft(search, catalog);
  return sweepOf(draft, family);
}

test("a new form has its family's schemes, and a list that was emptied stays empty", () => {
  expect(sweep("").schemes).toEqual(["a", "b"]);
  expect(sweep("schemes=").schemes).toEqual([]);
});

test("lists of integers give every combination", () => {
  expect(sweep("users=10, 20&recipients=2").workloads).toEqual([
    { users: 10, recipients: 2 },
    { users: 20, recipients: 2 },
  ]);
});

test("text reaches the API as typed, and so does what is no integer", () => {
  expect(sweep("policy=2 of (a, b, c)").workloads).toEqual([{ policy: "2 of (a, b, c)" }]);
  expect(sweep("users=0x10").workloads).toEqual([{ users: "0x10" }]);
});

test("a sweep covers another only if it has every one of its cells", () => {
  expect(covers(sweep("users=1,2"), sweep("users=2&schemes=a&variants=OE"))).toBe(true);
  expect(covers(sweep("users=1,2"), sweep("users=3"))).toBe(false);
  expect(covers(sweep(""), sweep("variants=all"))).toBe(false);
});

import { expect, test } from "vitest";
import type { Catalog } from "@/api/types";
import { readDraft, sweepOf } from "./draft";
import { covers } from "./status";

const catalog = {
  families: [
    {
      id: "f",
      workload_fields: [
        { id: "users", type: "integer", excludes: ["policy"] },
        { id: "recipients", type: "integer" },
        { id: "policy", type: "text", excludes: ["users"] },
      ],
    },
  ],
  sweep_defaults: {
    f: { schemes: ["a", "b"], variants: ["named"], workloads: [{ users: 100 }] },
  },
} as unknown as Catalog;

const sweep = (search: string) => sweepOf(readDraft(search, catalog), catalog.families[0]!);

test("a new form has its family's defaults, and a list that was emptied stays empty", () => {
  expect(sweep("").schemes).toEqual(["a", "b"]);
  expect(sweep("").workloads).toEqual([{ users: 100 }]);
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
  expect(sweep("users=1,024").workloads).toEqual([{ users: "1,024" }]);
});

test("of fields that exclude each other, only the chosen one is sent", () => {
  expect(sweep("users=1&policy=a&by=policy").workloads).toEqual([{ policy: "a" }]);
  expect(sweep("users=1&policy=a&by=nonsense").workloads).toEqual([{ users: 1 }]);
});

test("a placement keeps its spaces", () => {
  expect(sweep("variants=OE,C0:g1 C_j:g2").variants).toEqual(["OE", "C0:g1 C_j:g2"]);
});

test("a sweep covers another only if it has every one of its cells", () => {
  expect(covers(sweep("users=1,2"), sweep("users=2&schemes=a&variants=OE"))).toBe(true);
  expect(covers(sweep("users=1,2"), sweep("users=3"))).toBe(false);
  expect(covers(sweep(""), sweep("variants=all"))).toBe(false);
});

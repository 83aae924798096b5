import { expect, test } from "vitest";
import type { Catalog } from "@/api/types";
import { findDraftError, readDraft, sweepFromDraft } from "./draft";
import { sweepCovers } from "./status";

const catalog = {
  families: [
    {
      id: "f",
      workload_fields: [
        { id: "users", type: "integer", excludes: ["policy"] },
        { id: "recipients", type: "amount" },
        { id: "blocks", type: "integer", excludes: ["policy"] },
        { id: "policy", type: "text", excludes: ["users"] },
      ],
    },
  ],
  schemes: [{ id: "a" }, { id: "b", parameters: { size: { kind: "size" } } }],
  limits: { workloads: 20 },
  sweep_defaults: {
    f: { schemes: ["a", "b"], variants: ["named"], workloads: [{ users: 100 }] },
  },
} as unknown as Catalog;

const sweep = (search: string) => sweepFromDraft(readDraft(search, catalog), catalog);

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
});

test("thousands and percentages are read as people type them", () => {
  const users = (text: string) => sweep(`users=${text}`).workloads?.map((each) => each.users);
  expect(users("100, 1,024; 1,000,000,")).toEqual([100, 1024, 1_000_000]);
  expect(users("1,10,100")).toEqual([1, 10, 100]);
  const shares = sweep("recipients=1,0.5%25, 10 %25").workloads?.map((each) => each.recipients);
  expect(shares).toEqual([1, "0.5%", "10%"]);
});

test("a comma that may or may not separate two numbers is asked about", () => {
  const fault = (search: string) =>
    findDraftError(readDraft(`curves=c&arithmetic=a&${search}`, catalog), catalog);
  expect(fault("users=2,500")?.message).toContain("`2500`, or `2, 500`");
  expect(fault("recipients=0,5%25")?.message).toContain("`0.5%`, or `0, 5%`");
  expect(fault("parameters.size=all, 2,500")?.field).toBe("parameters.size");
  expect(fault("users=2, 500")).toBeUndefined();
});

test("a parameter is sent only with a scheme that has it", () => {
  expect(sweep("parameters.size=4, N^1/2").parameters).toEqual({ size: [4, "N^1/2"] });
  expect(sweep("parameters.size=N^1/2, 1,024").parameters).toEqual({ size: [1024, "N^1/2"] });
  expect(sweep("parameters.size=4&schemes=a").parameters).toBeUndefined();
});

test("of fields that exclude each other, only the chosen one is sent", () => {
  expect(sweep("users=1&blocks=2&policy=a&by=policy").workloads).toEqual([{ policy: "a" }]);
  expect(sweep("users=1&policy=a&by=nonsense").workloads).toEqual([{ users: 1 }]);
});

test("no more workloads are built than it takes to be refused", () => {
  const list = [...Array(1000).keys()].join(", ");
  expect(sweep(`users=${list}&recipients=${list}&blocks=${list}`).workloads).toHaveLength(21);
});

test("a placement keeps its spaces", () => {
  expect(sweep("variants=OE,C0:g1 C_j:g2").variants).toEqual(["OE", "C0:g1 C_j:g2"]);
});

test("a sweep covers another only if it has every one of its cells", () => {
  expect(sweepCovers(sweep("users=1,2"), sweep("users=2&schemes=a&variants=OE"))).toBe(true);
  expect(sweepCovers(sweep("users=1,2"), sweep("users=3"))).toBe(false);
  expect(sweepCovers(sweep(""), sweep("parameters.size=all"))).toBe(false);
  expect(sweepCovers(sweep(""), sweep("variants=all"))).toBe(false);
});

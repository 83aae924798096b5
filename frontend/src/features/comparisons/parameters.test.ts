import { expect, test } from "vitest";
import { withParameters } from "@/lib/url-parameters";
import { pinnedConditions } from "./parameters";

const held = {
  family: "f",
  security: "100",
  arithmetic: "plain",
  sharing: "tree",
} as const;

function after(search: string, workload_id: string) {
  const conditions = { ...held, testbed: "t", revision: "r", source: "measured" } as const;
  const pins = pinnedConditions(
    { ...conditions, workload_id, workload: { users: 5 } },
    ["w1"],
    ["users"],
  );
  return Object.fromEntries(withParameters(new URLSearchParams(search), pins));
}

test("the address pins the conditions but for testbed and revision, and keeps its other parameters", () => {
  expect(after("uses=10&users=5", "w1")).toEqual({ ...held, uses: "10", workload: "w1" });
});

test("a workload that is not measured is pinned by its fields, even if it was the default", () => {
  expect(after("", "w2")).toEqual({ ...held, users: "5" });
});

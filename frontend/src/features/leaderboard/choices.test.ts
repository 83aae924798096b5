import { expect, test } from "vitest";
import { searchFor } from "./choices";

const held = { goal: "OD", security: "100", arithmetic: "plain", sharing: "tree" };

function after(search: string, curve: string, workload: string) {
  const choices = { ...held, curve, workload };
  return Object.fromEntries(
    searchFor(choices, new URLSearchParams(search), ["w1"], ["attributes"]),
  );
}

test("the address pins every condition, and keeps parameters that have no control", () => {
  expect(after("uses=10&attributes=5", "bn254", "w1")).toEqual({
    ...held,
    uses: "10",
    curve: "bn254",
    workload: "w1",
  });
});

test("an unmeasured workload keeps its fields, and a cleared curve leaves the address", () => {
  expect(after("attributes=5&curve=bn254", "", "w2")).toEqual({ ...held, attributes: "5" });
});

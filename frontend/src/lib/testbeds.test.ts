import { expect, test } from "vitest";
import type { ListedTestbed } from "@/api/types";
import { describeProvenance, describeRetirement, pinnedTestbed, testbedOption } from "./testbeds";

const testbed = (id: string, live: boolean, source = "measured") =>
  ({ id, live, source }) as ListedTestbed;
const [here, other, retired] = [testbed("a", true), testbed("b", true), testbed("c", false)];
const uploads = ["d", "e"].map((id) => testbed(id, false, "self-reported"));
const measured = { testbed: "a", source: "measured" };

test("a testbed is pinned where the API could move to another like it", () => {
  expect(pinnedTestbed(measured, false, [here, other])).toEqual({ testbed: "a" });
  const uploaded = { testbed: "d", source: "self-reported" };
  expect(pinnedTestbed(uploaded, false, uploads)).toEqual({ testbed: "d" });
});

test("the only live testbed stays open, so that a retired one's figures can answer", () => {
  expect(pinnedTestbed(measured, false, [here, retired, ...uploads])).toEqual({});
});

test("the testbed of earlier figures stays open, so that their renewal can answer", () => {
  expect(pinnedTestbed(measured, true, [here, other])).toEqual({});
});

test("a retired testbed lacks a worker only if its CPU has none", () => {
  const old = { ...retired, cpu_model: "AMD EPYC" };
  expect(describeRetirement(old)).toBe("AMD EPYC has no worker now");
  expect(describeRetirement({ ...old, successor_uses: "another yardstick" })).toBe(
    "workers on AMD EPYC now use another yardstick",
  );
});

test("a shipped testbed is named as the developers', whatever its CPU", () => {
  const shipped = { ...other, source: "shipped", cpu_model: "AMD EPYC" } as const;
  const name = "the pairbench developers' AMD EPYC";
  expect(testbedOption(shipped).label).toBe(`not yours: ${name}`);
  expect(describeProvenance({ testbed: "b", source: "shipped" }, shipped)).toContain(name);
});

import { expect, test } from "vitest";
import type { Sweep } from "@/api/types";
import { gapsOf } from "./measure-button";

const sweep = { schemes: ["rw13"] } as Sweep;

test("a completing sweep is a gap unless it only renews the figures", () => {
  expect(gapsOf({ completing_sweep: sweep })).toBe(sweep);
  expect(gapsOf({ completing_sweeps: [sweep], renewal_only: false })).toEqual([sweep]);
  expect(gapsOf({ completing_sweep: sweep, renewal_only: true })).toBeNull();
});

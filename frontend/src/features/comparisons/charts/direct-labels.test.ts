import { expect, test } from "vitest";
import { spreadOut } from "./direct-labels";

const spread = (...centres: number[]) =>
  spreadOut(centres.map((centre) => ({ centre, height: 0.125 })));

test("labels that have room stay where their lines end", () => {
  expect(spread(0.25, 0.75)).toEqual([0.25, 0.75]);
});

test("labels that would touch move apart, and stay inside the chart", () => {
  expect(spread(0.5, 0.5, 0.5)).toEqual([0.375, 0.5, 0.625]);
  expect(spread(0, 0, 0.8, 1, 1)).toEqual([0.0625, 0.1875, 0.6875, 0.8125, 0.9375]);
});

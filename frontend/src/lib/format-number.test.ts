// @vitest-environment node
import { expect, test } from "vitest";
import { numberCases } from "@/testing/number-cases";
import {
  decimalPadding,
  formatInteger,
  formatMs,
  formatNumber,
  formatPercent,
  formatTimes,
} from "./format-number";

test.each(numberCases.figures)(
  "the measured value %d prints as %s, as on the server",
  (value, text) => {
    expect(formatNumber(value)).toBe(text);
  },
);

test.each(numberCases.counts)("the count %d prints as %s, as on the server", (count, text) => {
  expect(formatInteger(count)).toBe(text);
});

test.each(numberCases.percentages)("the share %d prints as %s, as on the server", (share, text) => {
  expect(formatPercent(share).replace("\u00a0", " ")).toBe(text);
});

test.each(numberCases.factors)("the factor %d prints as %s, as on the server", (factor, text) => {
  expect(formatTimes(factor)).toBe(text);
});

test.each([
  [2.665, "2.67"],
  [2.675, "2.67"],
  [-1.125, "-1.12"],
  [1e21, "1000000000000000000000"],
])("%d is rounded by its exact binary value to %s, as in Python", (value, text) => {
  expect(formatNumber(value)).toBe(text);
});

test.each([
  [412, "0.000412"],
  [1_500_000, "1.50"],
  [9_996_000, "10.0"],
  [12_345_000_000, "12345"],
])("%d ns is %s ms", (ns, text) => {
  expect(formatMs(ns)).toBe(text);
});

test.each([
  [0.0432, "4.3"],
  [0.05, "5"],
  [0.256, "26"],
  [56.78, "5678"],
])("a share of %d is %s per cent", (share, text) => {
  expect(formatPercent(share)).toBe(`${text}\u00a0%`);
});

test("padding lines up the decimal points of a column", () => {
  const column = ["0.912", "12.3", "456"];
  expect(column.map((figure) => decimalPadding(figure, column))).toEqual(["", "00", ".000"]);
  expect(decimalPadding("456", ["456"])).toBe("");
});

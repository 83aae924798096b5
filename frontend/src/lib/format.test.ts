import { expect, test } from "vitest";
import { decimalPadding, formatMs, formatPercent, plotlyText } from "./format";

test.each([
  [412, "0.000412"],
  [1_500_000, "1.50"],
  [9_996_000, "10.0"],
  [12_345_000_000, "12,300"],
])("%d ns is %s ms: three significant digits and no exponent", (ns, text) => {
  expect(formatMs(ns)).toBe(text);
});

test.each([
  [0.0432, "4.3"],
  [0.256, "26"],
  [56.78, "5,680"],
])("a share of %d is %s per cent", (share, text) => {
  expect(formatPercent(share)).toBe(`${text}\u00a0%`);
});

test("padding lines up the decimal points of a column", () => {
  const column = ["0.912", "12.3", "456"];
  expect(column.map((figure) => decimalPadding(figure, column))).toEqual(["", "00", ".000"]);
  expect(decimalPadding("456", ["456"])).toBe("");
});

test("markup in a chart's label stays text", () => {
  expect(plotlyText("<b>a</b> &lt;")).toBe("&lt;b&gt;a&lt;/b&gt; &amp;lt;");
});

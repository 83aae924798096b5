import { expect, test } from "vitest";
import { escapeForPlotly } from "./format-text";

test("markup in a chart's label stays text", () => {
  expect(escapeForPlotly("<b>a</b> &lt;")).toBe("&lt;b&gt;a&lt;/b&gt; &amp;lt;");
});

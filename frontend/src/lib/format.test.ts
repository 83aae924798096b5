import { expect, test } from "vitest";
import { plotlyText } from "./format";

test("markup in a chart's label stays text", () => {
  expect(plotlyText("<b>a</b> &lt;")).toBe("&lt;b&gt;a&lt;/b&gt; &amp;lt;");
});

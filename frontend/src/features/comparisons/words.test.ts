import { expect, test } from "vitest";
import { caveatSentences } from "./words";

test("a verdict names each winner's caveat once", () => {
  const unproved = { name: "A", caveats: ["It has no proof."] };
  expect(caveatSentences([unproved, { name: "B" }, unproved])).toEqual([
    "Caveat of A: It has no proof.",
  ]);
});

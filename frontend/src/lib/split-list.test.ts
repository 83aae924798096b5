// @vitest-environment node
import { expect, test } from "vitest";
import { numberCases } from "@/testing/number-cases";
import { findAmbiguousComma, isBlankOrZero, splitNumbers, toJsonValue } from "./split-list";

test.each(numberCases.lists)("%j splits into %j, as on the server", (text, items) => {
  expect(splitNumbers(text)).toEqual(items);
});

test("separators alone go to the server whole", () => {
  expect(splitNumbers(",")).toEqual([","]);
});

test.each(numberCases.ambiguous)("%s may be %s or the list %s", (word, asOneNumber, asList) => {
  expect(findAmbiguousComma(`7, ${word}`)).toEqual({ word, asOneNumber, asList });
});

test("no other list is ambiguous", () => {
  const ambiguous = numberCases.ambiguous.map(([word]) => word);
  const others = numberCases.lists.filter(([text]) => !ambiguous.includes(text));
  expect(others.filter(([text]) => findAmbiguousComma(text))).toEqual([]);
});

test("only plain digits become JSON numbers", () => {
  expect(["0", "100", "007", "1e3", "5%"].map(toJsonValue)).toEqual([0, 100, "007", "1e3", "5%"]);
});

test("zero is recognised however it is spelt", () => {
  expect(["", "0", "0.0", "0e3", "0.5", "1e-3"].filter(isBlankOrZero)).toEqual([
    "",
    "0",
    "0.0",
    "0e3",
  ]);
});

import { readFileSync } from "node:fs";

interface NumberCases {
  figures: [number, string][];
  percentages: [number, string][];
  factors: [number, string][];
  counts: [number, string][];
  lists: [string, string[]][];
  ambiguous: [string, string, string][];
}

/**
 * The test cases that the dashboard shares with the server. They are read and not imported, so
 * that `frontend/` builds and type-checks without the rest of the repository.
 */
export const numberCases = JSON.parse(
  readFileSync(`${import.meta.dirname}/../../../tests/number_cases.json`, "utf8"),
) as NumberCases;

/** Addresses of leaderboards. A submitted scheme is on one only if it is listed or asked for. */
import type { Catalog, Measurement } from "@/api/types";
import { changed } from "./address";

/** The conditions of a measurement, as the leaderboard takes them. */
export function parametersOf(measurement: Measurement) {
  const { family, curve, workload_id, arithmetic, sharing, testbed, revision } = measurement;
  return {
    family,
    curve,
    workload: workload_id,
    arithmetic,
    sharing: sharing ?? "",
    testbed,
    revision,
  };
}

/** The leaderboard that has these measurements, which share their conditions. */
export function leaderboardWith(catalog: Catalog, measurements: [Measurement, ...Measurement[]]) {
  const listed = catalog.schemes.filter((scheme) => scheme.listed).map(({ id }) => id);
  // A new scheme may not be in the catalog yet, but its id is `owner/name@version`.
  const owners = measurements
    .filter(({ scheme }) => scheme.includes("/") && !listed.includes(scheme))
    .map(({ scheme }) => scheme.split("/")[0]);
  const owner = [...new Set(owners)].join();
  return `/?${changed(new URLSearchParams(), { ...parametersOf(measurements[0]), owner })}`;
}

/** A testbed's leaderboard, with its submitter's own schemes. */
export function leaderboardOn(catalog: Catalog, testbed: string, submitter?: string | null) {
  // The API refuses an owner who has none.
  const owner = catalog.schemes.find(({ owner }) => owner && owner === submitter)?.owner ?? "";
  return `/?${changed(new URLSearchParams(), { testbed, owner })}`;
}

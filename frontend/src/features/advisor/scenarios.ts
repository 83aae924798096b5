import { clearedParameters, type UrlParameters } from "@/lib/url-parameters";
import type { Guide, Scenario } from "./types";

export const scenarioIn = (guide: Guide, search: URLSearchParams) =>
  guide.scenarios.find(({ id }) => id === search.get("scenario"));

/**
 * Lists the limits that the user typed: those that are not the scenario's, and those that the URL's
 * `own` names because they only happen to equal the scenario's.
 */
export function typedLimits(guide: Guide, search: URLSearchParams) {
  const preset = scenarioIn(guide, search)?.parameters ?? {};
  const own = search.get("own")?.split(",") ?? [];
  return guide.quantities.filter(
    ({ parameter: name }) =>
      search.get(name) && (search.get(name) !== preset[name] || own.includes(name)),
  );
}

/** Returns the changes that choose a scenario. Typed limits stay, and the last scenario's go. */
export function scenarioChanges(
  guide: Guide,
  search: URLSearchParams,
  { id, parameters }: Scenario,
): UrlParameters {
  const typed = typedLimits(guide, search).map(({ parameter }) => parameter);
  return {
    // A scenario names its band and goal, which a curve or weights would contradict.
    ...clearedParameters(["curve", "weights", ...guide.quantities.map((each) => each.parameter)]),
    ...parameters,
    ...Object.fromEntries(typed.map((name) => [name, search.get(name)!])),
    scenario: id,
    own: typed.filter((name) => search.get(name) === parameters[name]).join(),
  };
}

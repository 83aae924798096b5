import type { UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import {
  clearedParameters,
  type ParameterForm,
  useUrlParameters,
  withParameters,
} from "./url-parameters";

/** Returns the URL's parameters that the API takes: not what is open, nor the page's own. */
export function useQuestion(...ofThePage: string[]) {
  const { search } = useUrlParameters();
  return withParameters(search, clearedParameters(["open", "format", ...ofThePage]));
}

/**
 * Returns the form for a question's controls, and the latest answer, from which they take their
 * defaults. That answer outlasts a refusal, and is undefined only until there has been one.
 */
export function useQuestionForm<T>(query: UseQueryResult<T>) {
  const address = useUrlParameters();
  const [latest, setLatest] = useState(query.data);
  if (query.data && query.data !== latest) setLatest(query.data);
  const answered = query.data !== undefined && !query.isPlaceholderData;
  const form: ParameterForm = {
    valueOf: (name, effectiveValue) =>
      answered ? effectiveValue : address.valueOf(name, effectiveValue),
    choose: address.choose,
    refusal: query.error,
  };
  return { form, latest: query.data ?? latest, answered };
}

/** Returns the URL's parameters as they are now. A field that was just left may not be drawn yet. */
export const currentParameters = () => new URLSearchParams(location.search);

import { Stack, Text } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useUrlParameters, withParameters } from "@/lib/url-parameters";
import { QueryResult } from "./query-result";
import { TextLink } from "./text-link";

interface Props<T> {
  query: UseQueryResult<T>;
  what: string;
  /** The parameters that have a control, which shows their refusal. */
  fields: string[];
  children: (data: T) => ReactNode;
}

/** Renders the answer under a question's controls, or the way to mend a refused question. */
export function QuestionResult<T>({ query, what, fields, children }: Props<T>) {
  const { search } = useUrlParameters();
  const refused = query.error?.field ?? "";
  if (fields.includes(refused))
    return <Text role="status">There is no answer until the marked field is mended.</Text>;
  const recoveryAction = search.has(refused) ? (
    <TextLink to={`?${withParameters(search, { [refused]: "" })}`}>Ask without it</TextLink>
  ) : (
    <TextLink to={{ search: "" }}>Start afresh</TextLink>
  );
  return (
    <QueryResult {...{ query, what, recoveryAction }}>
      {(data) => (
        <Stack gap="sm" aria-busy={query.isPlaceholderData}>
          {children(data)}
        </Stack>
      )}
    </QueryResult>
  );
}

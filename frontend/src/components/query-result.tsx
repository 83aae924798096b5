import { Alert, Button, Group, Skeleton, Stack } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Message } from "./message";

interface Props<T> {
  query: UseQueryResult<T>;
  what: string;
  /** A link or button that replaces "Try again" when the request itself is invalid. */
  recoveryAction?: ReactNode;
  children: (data: T) => ReactNode;
}

/** Renders a query's loading state, error or data. A failed refresh keeps the last data in view. */
export function QueryResult<T>({ query, what, recoveryAction, children }: Props<T>) {
  const { data, error } = query;
  return (
    <>
      {error && (
        <Alert color="red" title={`Cannot ${data ? "refresh" : "load"} ${what}`}>
          <Message text={error.message} />
          <Group mt="sm">
            {(error.permanent && recoveryAction) || (
              <Button
                variant="default"
                loading={query.isFetching}
                onClick={() => void query.refetch()}
              >
                Try again
              </Button>
            )}
          </Group>
        </Alert>
      )}
      {query.isPending && (
        <Stack role="status" aria-label={`Loading ${what}`}>
          <Skeleton height={36} width="60%" />
          <Skeleton height={96} />
          <Skeleton height={280} />
        </Stack>
      )}
      {data !== undefined && children(data)}
    </>
  );
}

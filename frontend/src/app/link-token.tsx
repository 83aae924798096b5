import { Alert, Button, Container } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { useEffectEvent, useLayoutEffect, useState } from "react";
import { type ApiError, replaceToken } from "@/api/client";
import { Message } from "@/components/message";
import { getToken, storeToken, takeTokenFromUrl } from "@/lib/token";

/** Takes the token from a link, and says so if the stored one stays in its place. */
export function LinkToken() {
  const queries = useQueryClient();
  const [failure, setFailure] = useState<{ token: string; error: ApiError }>();
  const refresh = () => void queries.invalidateQueries();
  function offer(token: string) {
    replaceToken(token).then(
      () => {
        setFailure(undefined);
        refresh();
      },
      (error: ApiError) => setFailure({ token, error }),
    );
  }
  function take() {
    const token = takeTokenFromUrl();
    if (!token || token === getToken()) return;
    if (getToken()) return offer(token);
    // There is nothing to lose, so this works while the server is away too.
    storeToken(token);
    refresh();
  }
  // A layout effect comes before the page's first request.
  const takeOnLoad = useEffectEvent(take);
  useLayoutEffect(() => takeOnLoad(), []);
  // Pasting the link into an open tab changes only the fragment, and loads nothing.
  useWindowEvent("hashchange", take);

  if (!failure) return null;
  const { token, error } = failure;
  return (
    <Container size="lg" pb="xs">
      <Alert
        color="yellow"
        py="xs"
        w="100%"
        title={`The link's token ${error.permanent ? "was refused" : "could not be checked"}`}
        withCloseButton
        closeButtonLabel="Close"
        onClose={() => setFailure(undefined)}
      >
        This browser keeps the token that it had. <Message text={error.message} />{" "}
        {!error.permanent && (
          <Button variant="default" size="compact-sm" onClick={() => offer(token)}>
            Check it again
          </Button>
        )}
      </Alert>
    </Container>
  );
}

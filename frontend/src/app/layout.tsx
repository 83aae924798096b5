import { Container, Skeleton, Stack, Text } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { Suspense, useRef } from "react";
import { Outlet, useLocation } from "react-router";
import { useCatalog } from "@/api/get-catalog";
import { QueryResult } from "@/components/query-result";
import { BusyNotice } from "./busy-notice";
import { Header } from "./header";
import { PageErrorBoundary } from "./page-error-boundary";

/** The frame around every page. It loads the catalog, which pages read with `usePageCatalog`. */
export function Layout() {
  const catalog = useCatalog();
  const { pathname } = useLocation();
  const main = useRef<HTMLDivElement>(null);
  const focusPage = () => main.current?.focus({ preventScroll: true });
  useDidUpdate(() => {
    scrollTo(0, 0);
    focusPage();
  }, [pathname]);
  return (
    <>
      <button className="skip" onClick={focusPage}>
        Skip to the page
      </button>
      <Header />
      <Container component="main" ref={main} tabIndex={-1} size="lg" pt="md" pb="xl">
        <Stack>
          <QueryResult query={catalog} what="the catalog">
            {(data) => (
              <PageErrorBoundary key={pathname}>
                <Suspense fallback={<Skeleton height={36} width="40%" />}>
                  <Outlet context={data} />
                </Suspense>
              </PageErrorBoundary>
            )}
          </QueryResult>
        </Stack>
      </Container>
      {catalog.data && (
        <Container component="footer" size="lg" pb="md">
          <Text size="xs" c="dimmed">
            pairbench {catalog.data.release}
          </Text>
        </Container>
      )}
      <BusyNotice />
    </>
  );
}

import { Container, Skeleton, Stack, Text } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { Suspense, useRef } from "react";
import { Outlet, useLocation } from "react-router";
import { useCatalog } from "@/api/get-catalog";
import { Loaded } from "@/components/loaded";
import { BusyNotice } from "./busy-notice";
import { Header } from "./header";
import { PageGuard } from "./page-guard";

/** Every route gets the catalog as its outlet context. */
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
          <Loaded query={catalog} what="the catalog">
            {(data) => (
              <PageGuard key={pathname}>
                <Suspense fallback={<Skeleton height={36} width="40%" />}>
                  <Outlet context={data} />
                </Suspense>
              </PageGuard>
            )}
          </Loaded>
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

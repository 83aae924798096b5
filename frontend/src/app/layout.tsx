import {
  ActionIcon,
  Button,
  Container,
  Divider,
  Group,
  Stack,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { useEffect } from "react";
import { NavLink, Outlet, useLocation } from "react-router";
import { useCatalog } from "@/api/get-catalog";
import { Loaded } from "@/components/loaded";

const PAGES = { "/": "Leaderboard", "/jobs/new": "New job" };

/** Every route gets the catalog as its outlet context. */
export function Layout() {
  const catalog = useCatalog();
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  const { pathname } = useLocation();
  useEffect(() => {
    scrollTo(0, 0);
  }, [pathname]);
  return (
    <>
      <Container component="header" size="lg" py="xs">
        <Group gap={6}>
          <img src="/icon.svg" alt="" width={18} height={18} />
          <Text fw={700}>pairbench</Text>
          <Group component="nav" className="navigation" gap={2} ml="auto">
            {Object.entries(PAGES).map(([path, name]) => (
              <Button key={path} component={NavLink} to={path} variant="subtle" px={6} h={32}>
                {name}
              </Button>
            ))}
          </Group>
          <ActionIcon
            variant="default"
            aria-label={`Switch to ${other} colours`}
            onClick={() => setColorScheme(other)}
          >
            <svg viewBox="0 0 16 16" width={16} aria-hidden>
              <circle cx={8} cy={8} r={6} fill="none" stroke="currentColor" strokeWidth={1.5} />
              <path d="M8 2a6 6 0 0 1 0 12z" fill="currentColor" />
            </svg>
          </ActionIcon>
        </Group>
      </Container>
      <Divider />
      <Container component="main" size="lg" pt="md" pb="xl">
        <Stack>
          <Loaded query={catalog} what="the catalog">
            {(data) => <Outlet context={data} />}
          </Loaded>
        </Stack>
      </Container>
    </>
  );
}

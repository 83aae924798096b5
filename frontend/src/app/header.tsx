import {
  ActionIcon,
  Button,
  Container,
  Group,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { useState } from "react";
import { Link, useLocation } from "react-router";
import { TokenDialog } from "./token-dialog";

const PAGES = {
  "/": "Leaderboard",
  "/compare": "Compare",
  "/snapshots": "Snapshots",
  "/jobs/new": "New job",
  "/jobs": "Jobs",
  "/schemes": "Schemes and curves",
  "/testbeds": "Testbeds and workers",
  "/method": "Method",
};

export function Header() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  const [menuOpen, setMenuOpen] = useState(false);
  const [tokenOpen, setTokenOpen] = useState(false);
  const { pathname } = useLocation();
  const current = Object.keys(PAGES).find((path) => `${pathname}/`.startsWith(`${path}/`));
  return (
    <header className="header">
      <Container size="lg" py="xs">
        <Link to="/" className="brand">
          <img src="/icon.svg" alt="" width={18} height={18} />
          pairbench
        </Link>
        <Button
          className="menu"
          variant="default"
          size="compact-sm"
          h={28}
          aria-expanded={menuOpen}
          aria-controls="pages"
          onClick={() => setMenuOpen(!menuOpen)}
        >
          Menu
        </Button>
        <nav id="pages" aria-label="Pages" data-open={menuOpen}>
          {Object.entries(PAGES).map(([path, name]) => (
            <Link
              key={path}
              to={path}
              aria-current={path === current ? "page" : undefined}
              onClick={() => setMenuOpen(false)}
            >
              {name}
            </Link>
          ))}
        </nav>
        <Group gap={6} wrap="nowrap">
          <Button variant="default" size="compact-sm" h={28} onClick={() => setTokenOpen(true)}>
            Token
          </Button>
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
      <TokenDialog opened={tokenOpen} onClose={() => setTokenOpen(false)} />
    </header>
  );
}

import {
  ActionIcon,
  Button,
  Container,
  Group,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useState } from "react";
import { Link, useLocation } from "react-router";
import { MENU_GROUPS, menuPathFor, PAGE_NAMES, SHORTCUT_PATHS } from "./pages";
import { TokenDialog } from "./token-dialog";
import { useLastQuestions } from "./use-last-questions";

export function Header() {
  const { setColorScheme } = useMantineColorScheme();
  const otherTheme = useComputedColorScheme() === "dark" ? "light" : "dark";
  const [menuOpen, setMenuOpen] = useState(false);
  const [tokenOpen, setTokenOpen] = useState(false);
  const current = menuPathFor(useLocation().pathname);
  const addressOf = useLastQuestions();
  useHotkeys([["Escape", () => setMenuOpen(false), { preventDefault: false }]]);
  const linkTo = (path: string) => (
    <Link
      key={path}
      to={addressOf(path)}
      aria-current={path === current ? "page" : undefined}
      onClick={() => setMenuOpen(false)}
    >
      {PAGE_NAMES[path]}
    </Link>
  );
  return (
    <header className="header">
      <Container size="lg" py="xs">
        <Link to="/" className="brand">
          <img src="/icon.svg" alt="" width={18} height={18} />
          pairbench
        </Link>
        <nav className="shortcuts" aria-label="Main pages">
          {SHORTCUT_PATHS.map(linkTo)}
        </nav>
        <Button
          className="opener"
          variant="default"
          size="compact-sm"
          h={28}
          aria-expanded={menuOpen}
          aria-controls="pages"
          onClick={() => setMenuOpen(!menuOpen)}
        >
          All pages
        </Button>
        <nav id="pages" aria-label="All pages" data-open={menuOpen}>
          {Object.entries(MENU_GROUPS).map(([heading, pages]) => (
            <div key={heading} role="group" aria-label={heading}>
              <Text size="xs" fw={700} c="dimmed" px={10} pb={2}>
                {heading}
              </Text>
              {Object.keys(pages).map(linkTo)}
            </div>
          ))}
        </nav>
        <Group gap={6} wrap="nowrap">
          <Button variant="default" size="compact-sm" h={28} onClick={() => setTokenOpen(true)}>
            Token
          </Button>
          <ActionIcon
            variant="default"
            aria-label={`Switch to ${otherTheme} colours`}
            onClick={() => setColorScheme(otherTheme)}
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

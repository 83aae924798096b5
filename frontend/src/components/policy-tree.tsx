import { Anchor, Badge, Box, Text, VisuallyHidden } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";
import type { PolicyNode } from "@/api/check-policy";
import { formatCount } from "@/lib/format-number";

/** How many rows a tree starts with, and how many of them one gate may take. */
const FIRST_ROWS = 20;
const FIRST_CHILDREN = 8;
const MORE_CHILDREN = 100;

const LINE = "1px solid var(--mantine-color-gray-5)";
const NO_LINE = "1px solid transparent";
const LIST = { listStyle: "none", margin: 0, padding: 0 };

export const formatLeaves = (count: number) => formatCount(count, "leaf", "leaves");

interface Branch {
  node: PolicyNode;
  below: Branch[];
  shownAtFirst: number;
}

/** From prefix order, with the gates nearest the root unfolded while there is room. */
function grow(nodes: PolicyNode[]) {
  const stack: Branch[] = [];
  for (const node of [...nodes].reverse()) {
    const below = stack.splice(stack.length - node.children).reverse();
    stack.push({ node, below, shownAtFirst: 0 });
  }
  const rows = [...stack];
  for (const branch of rows) {
    const fits = branch.below.length <= FIRST_CHILDREN + 1;
    const shown = fits ? branch.below : branch.below.slice(0, FIRST_CHILDREN);
    if (rows.length + shown.length > FIRST_ROWS) break;
    branch.shownAtFirst = shown.length;
    rows.push(...shown);
  }
  return stack[0];
}

function Label({ node }: { node: PolicyNode }) {
  return (
    <>
      {node.children ? (
        <Badge component="span" variant="default" radius="sm" tt="none" fz="xs">
          {node.label}
        </Badge>
      ) : (
        <Text span size="sm" ff="monospace" fw={node.met ? 700 : 400} style={{ whiteSpace: "pre" }}>
          {node.label}
        </Text>
      )}
      {node.kind === "comparison" && (
        <Text span size="xs" c="dimmed">
          {` (${formatLeaves(node.leaves)})`}
        </Text>
      )}
      {node.met && (
        <>
          <span aria-hidden> ✓</span>
          <VisuallyHidden>met</VisuallyHidden>
        </>
      )}
    </>
  );
}

/** The lines from a gate to one of its rows. The upright one stops at the last. */
function Twig({ last, children }: { last: boolean; children: ReactNode }) {
  return (
    <Box component="li" pos="relative" pl={18} style={{ borderLeft: last ? NO_LINE : LINE }}>
      <Box
        pos="absolute"
        left={-1}
        w={14}
        h={13}
        style={{ borderLeft: LINE, borderBottom: LINE }}
      />
      {children}
    </Box>
  );
}

function Subtree({ branch: { node, below, shownAtFirst } }: { branch: Branch }) {
  const [shown, setShown] = useState(shownAtFirst);
  const folded = below.slice(shown);
  const leaves = folded.reduce((sum, branch) => sum + branch.node.leaves, 0);
  return (
    <>
      <Label node={node} />
      {below.length > 0 && (
        <ul style={{ ...LIST, marginLeft: 10 }}>
          {below.slice(0, shown).map((branch, place) => (
            <Twig key={place} last={place === below.length - 1}>
              <Subtree branch={branch} />
            </Twig>
          ))}
          {folded.length > 0 && (
            <Twig last>
              <Anchor
                component="button"
                type="button"
                size="sm"
                onClick={() => setShown(shown + MORE_CHILDREN)}
              >
                Unfold {formatLeaves(leaves)}
              </Anchor>
            </Twig>
          )}
        </ul>
      )}
    </>
  );
}

export function PolicyTree({ nodes }: { nodes: PolicyNode[] }) {
  const root = useMemo(() => grow(nodes), [nodes]);
  return (
    <Box
      role="group"
      aria-label="The policy as a tree"
      tabIndex={0}
      pos="relative"
      mah={560}
      style={{ overflow: "auto", whiteSpace: "nowrap", contain: "inline-size" }}
    >
      {root && <Subtree branch={root} />}
    </Box>
  );
}

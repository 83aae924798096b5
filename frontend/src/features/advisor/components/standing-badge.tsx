import { Badge } from "@mantine/core";
import type { Advice, Unranked } from "@/features/advisor/types";

const COLOURS: Record<Unranked["standing"], string> = {
  "too close to call": "yellow",
  "not measured": "yellow",
  "ruled out": "red",
  declined: "gray",
};

/** Shows a scheme's rank in the advice, or why it has none. */
export function StandingBadge({ advice, scheme }: { advice: Advice; scheme: string }) {
  const row = advice.rows.find((each) => each.scheme === scheme);
  const other = advice.others.find((each) => each.scheme === scheme);
  return (
    <Badge color={other ? COLOURS[other.standing] : "teal"} miw="max-content">
      {other?.standing ?? `rank ${row?.rank}`}
    </Badge>
  );
}

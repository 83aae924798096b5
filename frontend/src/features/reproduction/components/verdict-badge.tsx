import { Badge } from "@mantine/core";
import type { Finding } from "@/features/reproduction/types";

const COLOURS: Record<Finding["verdict"], string> = {
  holds: "teal",
  "does not hold": "red",
  "too close to call": "yellow",
  "not comparable": "gray",
  "not measured": "gray",
};

export function VerdictBadge({ verdict }: { verdict: Finding["verdict"] }) {
  return (
    <Badge color={COLOURS[verdict]} miw="max-content">
      {verdict}
    </Badge>
  );
}

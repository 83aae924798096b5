import { Grid, Group, Text } from "@mantine/core";
import type { Family } from "@/api/types";
import { Marks } from "@/components/marks";
import { MeasureButton } from "@/components/measure-button";
import { Message } from "@/components/message";
import { RowSchemeName } from "@/components/table-cells";
import { describeBuild } from "@/features/advisor/describe-build";
import type { Advice } from "@/features/advisor/types";
import { usePageCatalog } from "@/lib/catalog";
import { describeCost } from "@/lib/cost";
import { marksOf } from "@/lib/marks";
import { StandingBadge } from "./standing-badge";

export function UnrankedList({ advice, family }: { advice: Advice; family: Family }) {
  const catalog = usePageCatalog();
  return (
    <ul className="ruled" aria-label="The other schemes">
      {advice.others.map(({ nearest, reasons, completing_sweep, ...other }) => (
        <Grid key={other.scheme} component="li" gap={4} fz="sm">
          <Grid.Col span={{ base: 12, sm: 4 }}>
            <Group gap={6}>
              <RowSchemeName of={other} />
              <StandingBadge advice={advice} scheme={other.scheme} />
            </Group>
          </Grid.Col>
          <Grid.Col span={{ base: 12, sm: 8 }}>
            <Message text={reasons.join(" ")} />{" "}
            {!nearest && <MeasureButton sweep={completing_sweep} label="Measure" />}
            {nearest && (
              <Text component="div" size="xs" c="dimmed">
                It comes nearest on {describeBuild(catalog, family, nearest)}, with{" "}
                {describeCost(nearest)} for your goal. {nearest.notes?.join(" ")}
                <Marks marks={marksOf(other, nearest)} />{" "}
                <MeasureButton sweep={completing_sweep} label="Complete" />
              </Text>
            )}
          </Grid.Col>
        </Grid>
      ))}
    </ul>
  );
}

import { Grid, Group, Text } from "@mantine/core";
import { Marks } from "@/components/marks";
import { MeasureButton } from "@/components/measure-button";
import { Message } from "@/components/message";
import { CurveName, RowSchemeName } from "@/components/table-cells";
import type { Advice } from "@/features/advisor/types";
import { describeCost } from "@/lib/cost";
import { formatPlacement } from "@/lib/format-text";
import { marksOf } from "@/lib/marks";
import { StandingBadge } from "./standing-badge";

export function UnrankedList({ advice }: { advice: Advice }) {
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
                At its nearest: <CurveName id={nearest.curve} /> · {formatPlacement(nearest)} ·{" "}
                {describeCost(nearest)} for your goal
                <Marks marks={marksOf(other)} />{" "}
                <MeasureButton sweep={completing_sweep} label="Complete" />
              </Text>
            )}
          </Grid.Col>
        </Grid>
      ))}
    </ul>
  );
}

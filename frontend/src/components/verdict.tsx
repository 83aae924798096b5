import { Group, Paper, Text } from "@mantine/core";
import type { Mark } from "@/lib/marks";
import { MeasureButton, type MissingSweeps, toSweepList } from "./measure-button";

interface Props {
  text: string;
  sweep: MissingSweeps;
  /** The marks of the figures that the text rests on. */
  marks: Mark[];
}

/** Shows a comparison's conclusion, its caveats, and the button that measures what is missing. */
export function Verdict({ text, sweep, marks }: Props) {
  return (
    <Paper withBorder p="md" className="verdict">
      <Text role="status" aria-label="Verdict" fz={{ base: 17, sm: 22 }} fw={600} lh={1.3}>
        {text}
      </Text>
      {marks.includes("self-reported") && (
        <Text size="sm" mt={6}>
          These figures are self-reported: this server did not measure them.
        </Text>
      )}
      {marks.includes("noisy") && (
        <Text size="sm" mt={6}>
          Some figures are noisy. Read their intervals before you quote them.
        </Text>
      )}
      {toSweepList(sweep).length > 0 && (
        <Group mt={6} gap="xs">
          <Text size="sm">Not everything that this question needs is measured.</Text>
          <MeasureButton sweep={sweep} label="Measure all" />
        </Group>
      )}
    </Paper>
  );
}

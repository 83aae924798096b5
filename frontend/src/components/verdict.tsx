import { Group, Paper, Text } from "@mantine/core";
import { LOCALE } from "@/lib/format-number";
import type { Mark } from "@/lib/marks";
import { MeasureButton, type MissingSweeps, toSweepList } from "./measure-button";

interface Props {
  text: string;
  sweep: MissingSweeps;
  /** The marks of the figures that the text rests on. */
  marks: Mark[];
}

const sentences = new Intl.Segmenter(LOCALE, { granularity: "sentence" });

/** Shows a comparison's answer, which is the first sentence, its caveats, and a button for its gaps. */
export function Verdict({ text, sweep, marks }: Props) {
  const answer = sentences.segment(text).containing(0)?.segment ?? "";
  return (
    <Paper withBorder px="md" py="sm" className="verdict">
      <div role="status" aria-label="Verdict">
        <Text fz={{ base: 17, sm: 22 }} fw={600} lh={1.3}>
          {answer}
        </Text>
        {text !== answer && (
          <Text size="sm" mt={6}>
            {text.slice(answer.length)}
          </Text>
        )}
      </div>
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

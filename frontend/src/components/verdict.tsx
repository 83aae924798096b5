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
  const gaps = toSweepList(sweep).length > 0;
  const caveats = [
    marks.includes("self-reported") &&
      "These figures are self-reported: this server did not measure them.",
    marks.includes("noisy") &&
      "Some figures are noisy. Read their intervals before you quote them.",
    gaps && !text.includes("measured") && "Not everything that this question needs is measured.",
  ].filter(Boolean);
  return (
    <Paper withBorder px="md" py="sm" className="verdict">
      <div role="status" aria-label="Verdict">
        <Text fz={{ base: 17, sm: 22 }} fw={600} lh={1.3}>
          {answer}
        </Text>
        {text !== answer && (
          <Text size="sm" mt={4}>
            {text.slice(answer.length)}
          </Text>
        )}
      </div>
      {(caveats.length > 0 || gaps) && (
        <Group mt={4} gap="4px 10px">
          {caveats.length > 0 && <Text size="sm">{caveats.join(" ")}</Text>}
          <MeasureButton sweep={sweep} label="Measure all" />
        </Group>
      )}
    </Paper>
  );
}

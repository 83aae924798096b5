import { Paper, Text } from "@mantine/core";
import { formatFields } from "@/lib/format";
import type { BoardProps } from "./types";

const MAX_WORKLOAD_LENGTH = 80;

export function ConditionsBar({ board }: BoardProps) {
  const { conditions, question } = board;
  const testbed = board.testbeds.find(({ id }) => id === conditions.testbed);
  const workload = formatFields(conditions.workload);
  const held = [
    workload.length > MAX_WORKLOAD_LENGTH ? `${workload.slice(0, MAX_WORKLOAD_LENGTH)}…` : workload,
    `security band ${conditions.security}`,
    `${conditions.arithmetic} arithmetic`,
    `${conditions.sharing} sharing`,
    formatFields(question.properties ?? {}),
    question.uses ? `precomputation over ${question.uses} use(s)` : "precomputation left out",
    testbed && `testbed ${testbed.cpu_model}`,
    conditions.revision && `revision ${conditions.revision.slice(0, 8)}`,
  ];
  return (
    <Paper component="section" aria-label="Held equal" className="conditions" px="md" py="xs">
      <Text fz={{ base: "xs", sm: "sm" }}>
        <b>Held equal:</b> {held.filter(Boolean).join(" · ")}
      </Text>
    </Paper>
  );
}

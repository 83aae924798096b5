import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Comparison, Comparisons, Kind, Testbed } from "@/api/comparisons";
import { EarlierNotice } from "@/components/earlier-notice";
import type { Gap } from "@/components/measure";
import { Verdict } from "@/components/verdict";
import { conditionsOf } from "@/features/comparisons/choices";
import type { Mark } from "@/lib/marks";
import { ConditionsBar } from "./conditions-bar";

export interface ResultProps<K extends Kind> {
  answer: Comparisons[K];
  testbed?: Testbed | null;
  /** If it takes other sweeps than the answer's own to renew the view. */
  renewal?: Gap;
}

interface Props {
  answer: Comparison;
  testbed?: Testbed | null;
  renewal?: Gap;
  verdict: string;
  marks: Mark[];
  children: ReactNode;
}

/** What every comparison shows around its table and chart, live or in a snapshot. */
export function Result({ answer, testbed, renewal, verdict, marks, children }: Props) {
  return (
    <>
      <EarlierNotice of={answer} source={conditionsOf(answer).source} renewal={renewal} />
      <Verdict text={verdict} sweep={answer.completing_sweep} marks={marks} />
      <ConditionsBar answer={answer} testbed={testbed} />
      {children}
      <Text size="sm" c="dimmed">
        {answer.caption}
      </Text>
    </>
  );
}

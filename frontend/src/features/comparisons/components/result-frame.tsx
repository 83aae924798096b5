import { Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Comparison, ComparisonKind, Comparisons, Testbed } from "@/api/comparisons";
import { EarlierNotice } from "@/components/earlier-notice";
import { Fold } from "@/components/fold";
import { gapsOf, type MissingSweeps } from "@/components/measure-button";
import { OwnCodeNote } from "@/components/own-code-note";
import { Verdict } from "@/components/verdict";
import { conditionsOf } from "@/features/comparisons/parameters";
import type { Mark } from "@/lib/marks";
import { ConditionsBar } from "./conditions-bar";
import "./results.css";

export interface ResultProps<K extends ComparisonKind> {
  answer: Comparisons[K];
  testbed?: Testbed | null;
  /** The sweeps that renew the view, if not the comparison's own `renewing_sweep`. */
  renewal?: MissingSweeps;
}

interface Props {
  answer: Comparison;
  testbed?: Testbed | null;
  renewal?: MissingSweeps;
  verdict: string;
  marks: Mark[];
  /** It stands beside the answer in a wide window, so that both are on the first screen. */
  chart?: ReactNode;
  children: ReactNode;
}

/** Shows a comparison's answer, then its table and chart, and then its method. */
export function ResultFrame({ answer, testbed, renewal, verdict, marks, chart, children }: Props) {
  return (
    <>
      <div className={chart ? "answer-and-chart" : undefined}>
        <Stack gap="sm">
          <EarlierNotice of={answer} source={conditionsOf(answer).source} renewal={renewal} />
          <Verdict text={verdict} sweep={gapsOf(answer)} marks={marks} />
          <OwnCodeNote />
        </Stack>
        {chart}
      </div>
      {children}
      <ConditionsBar answer={answer} testbed={testbed} />
      <Fold label="The caption, with the testbed's and the code's ids">
        <Text size="sm">{answer.caption}</Text>
      </Fold>
    </>
  );
}

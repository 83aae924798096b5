import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Comparison, ComparisonKind, Comparisons, Testbed } from "@/api/comparisons";
import { EarlierNotice } from "@/components/earlier-notice";
import { Fold } from "@/components/fold";
import type { MissingSweeps } from "@/components/measure-button";
import { Verdict } from "@/components/verdict";
import { conditionsOf } from "@/features/comparisons/parameters";
import type { Mark } from "@/lib/marks";
import { ConditionsBar } from "./conditions-bar";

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
  children: ReactNode;
}

/** Shows a comparison's answer, then its table and chart, and then its method. */
export function ResultFrame({ answer, testbed, renewal, verdict, marks, children }: Props) {
  return (
    <>
      <EarlierNotice of={answer} source={conditionsOf(answer).source} renewal={renewal} />
      <Verdict text={verdict} sweep={answer.completing_sweep} marks={marks} />
      {children}
      <ConditionsBar answer={answer} testbed={testbed} />
      <Fold label="The caption, with the testbed's and the code's ids">
        <Text size="sm">{answer.caption}</Text>
      </Fold>
    </>
  );
}

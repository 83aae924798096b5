import { Grid } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { useState } from "react";
import { Loaded } from "@/components/loaded";
import { useCheck } from "@/features/designer/api/check-description";
import { useExamples } from "@/features/designer/api/get-examples";
import { questionIn } from "@/features/designer/question";
import type { CostTable, Examples } from "@/features/designer/types";
import { useChooser } from "@/lib/address";
import { usePageCatalog } from "@/lib/catalog";
import { Benchmark, type OnBenchmark } from "./benchmark";
import { Editor } from "./editor";
import { FaultNotice } from "./fault-notice";
import { GeneratedC } from "./generated-c";
import { OtherCurves } from "./other-curves";
import { Placements } from "./placements";
import { PlanSummary } from "./plan-summary";

const FIRST_EXAMPLE = "rw13";

interface Props {
  submitting: boolean;
  onBenchmark: OnBenchmark;
}

export function Designer(props: Props) {
  return (
    <Loaded query={useExamples()} what="the examples">
      {(examples) => <Workbench {...props} examples={examples} />}
    </Loaded>
  );
}

function Workbench({ examples, submitting, onBenchmark }: Props & { examples: Examples }) {
  const [text, setText] = useLocalStorage({
    key: "pairbench-description",
    defaultValue: examples.descriptions.find(({ scheme }) => scheme === FIRST_EXAMPLE)!.description,
    getInitialValueInEffect: false,
  });
  const [table, setTable] = useState<CostTable>();
  const form = useChooser();
  const check = useCheck(text);
  const { plan, description, fault } = check.data ?? {};
  const current = description === text;
  const question = questionIn(form.search, usePageCatalog(), plan?.family ?? "cp-abe");
  return (
    <>
      <Grid>
        <Grid.Col span={{ base: 12, md: 7 }}>
          <Editor {...{ text, examples }} onChange={setText} fault={current ? fault : null} />
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 5 }} aria-busy={!current && !check.isError}>
          <Loaded query={check} what="the check">
            {({ plan, fault, description }) =>
              plan ? <PlanSummary plan={plan} /> : <FaultNotice fault={fault!} text={description} />
            }
          </Loaded>
        </Grid.Col>
      </Grid>
      {plan && description && (
        <>
          <Placements {...{ form, question, plan, description, table }} />
          <Benchmark {...{ question, plan, description, current, submitting, onBenchmark }} />
          <GeneratedC description={description} />
        </>
      )}
      <OtherCurves {...{ question, table }} example={examples.cost_table} onTable={setTable} />
    </>
  );
}

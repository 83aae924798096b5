import { Grid } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { useState } from "react";
import { QueryResult } from "@/components/query-result";
import { useDescriptionCheck } from "@/features/designer/api/check-description";
import { useExamples } from "@/features/designer/api/get-examples";
import { readDesignerSettings } from "@/features/designer/settings";
import type { CostTable, Examples } from "@/features/designer/types";
import { usePageCatalog } from "@/lib/catalog";
import { useUrlParameters } from "@/lib/url-parameters";
import { Benchmark, type OnBenchmark } from "./benchmark";
import { CostTableSection } from "./cost-table-section";
import { Editor } from "./editor";
import { FaultNotice } from "./fault-notice";
import { GeneratedC } from "./generated-c";
import { Placements } from "./placements";
import { PlanSummary } from "./plan-summary";

const FIRST_EXAMPLE = "rw13";

interface Props {
  submitting: boolean;
  onBenchmark: OnBenchmark;
}

export function Designer(props: Props) {
  return (
    <QueryResult query={useExamples()} what="the examples">
      {(examples) => <DesignerWorkspace {...props} examples={examples} />}
    </QueryResult>
  );
}

function DesignerWorkspace({ examples, submitting, onBenchmark }: Props & { examples: Examples }) {
  const [text, setText] = useLocalStorage({
    key: "pairbench-description",
    defaultValue: examples.descriptions.find(({ scheme }) => scheme === FIRST_EXAMPLE)!.description,
    getInitialValueInEffect: false,
  });
  const [table, setTable] = useState<CostTable>();
  const form = useUrlParameters();
  const check = useDescriptionCheck(text);
  const { plan, description, fault } = check.data ?? {};
  const current = description === text;
  const settings = readDesignerSettings(form.search, usePageCatalog(), plan?.family ?? "cp-abe");
  return (
    <>
      <Grid>
        <Grid.Col span={{ base: 12, md: 7 }}>
          <Editor {...{ text, examples }} onChange={setText} fault={current ? fault : null} />
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 5 }} aria-busy={!current && !check.isError}>
          <QueryResult query={check} what="the check">
            {({ plan, fault, description }) =>
              plan ? <PlanSummary plan={plan} /> : <FaultNotice fault={fault!} text={description} />
            }
          </QueryResult>
        </Grid.Col>
      </Grid>
      {plan && description && (
        <>
          <Placements {...{ form, settings, plan, description, table }} />
          <Benchmark {...{ settings, plan, description, current, submitting, onBenchmark }} />
          <GeneratedC description={description} />
        </>
      )}
      <CostTableSection {...{ settings, table }} example={examples.cost_table} onTable={setTable} />
    </>
  );
}

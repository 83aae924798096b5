import { Group, Text } from "@mantine/core";
import { useTestbeds } from "@/api/list-testbeds";
import { ApiCall } from "@/components/api-call";
import { EarlierNotice } from "@/components/earlier-notice";
import { ExportButtons } from "@/components/export-buttons";
import { HeldEqual } from "@/components/held-equal";
import { MeasureTarget } from "@/components/measure-button";
import { ParameterSelect } from "@/components/parameter-inputs";
import { QueryResult } from "@/components/query-result";
import { TestbedSelect } from "@/components/testbed-select";
import { TextLink } from "@/components/text-link";
import { Verdict } from "@/components/verdict";
import { useReproduction } from "@/features/reproduction/api/get-reproduction";
import type { Reproduction } from "@/features/reproduction/types";
import { formatCount } from "@/lib/format-number";
import type { Mark } from "@/lib/marks";
import { type ParameterForm, useUrlParameters, withQuery } from "@/lib/url-parameters";
import { PaperSection } from "./paper-section";

const everyClaim = <TextLink to="/reproduction">Show every claim</TextLink>;

function TestbedAndRevision({ form, answer }: { form: ParameterForm; answer: Reproduction }) {
  const { places, testbed, revision } = answer;
  const testbeds = (useTestbeds().data ?? []).filter(({ id }) =>
    places.some((place) => place.testbed === id),
  );
  const revisions = places.filter((place) => place.testbed === testbed);
  if (places.length < 2) return null;
  return (
    <Group align="end">
      <TestbedSelect form={form} effectiveValue={testbed} testbeds={testbeds} />
      <ParameterSelect
        {...{ form, name: "revision", label: "Revision", effectiveValue: revision ?? "" }}
        options={revisions.map((place) => ({
          value: place.revision,
          label: `${place.revision}, ${formatCount(place.cell_count, "cell")}`,
        }))}
      />
    </Group>
  );
}

function reproductionMarks({ source, noisy }: Reproduction): Mark[] {
  const marks: Mark[] = noisy ? ["noisy"] : [];
  return source === "self-reported" ? [...marks, source] : marks;
}

export function ReproductionView() {
  const form = useUrlParameters();
  const query = String(form.search);
  return (
    <QueryResult query={useReproduction(query)} what="the claims" recoveryAction={everyClaim}>
      {(answer) => (
        <MeasureTarget conditions={answer} stale={answer.stale}>
          <TestbedAndRevision form={form} answer={answer} />
          <EarlierNotice of={answer} source={answer.source} renewal={answer.renewing_sweeps} />
          {answer.revision && (
            <HeldEqual
              held={[
                `testbed ${answer.testbed}`,
                answer.cpu_model,
                `revision ${answer.revision}`,
                answer.source,
              ]}
            />
          )}
          <Verdict
            text={answer.summary}
            sweep={answer.completing_sweeps}
            marks={reproductionMarks(answer)}
          />
          <Text size="sm" c="dimmed" maw={900}>
            A claim is judged on ratios, since those have no unit. “About” means within 25&nbsp;%.
            One thing beats another by the leaderboard’s rule. A ratio whose interval reaches across
            the limit is too close to call.
          </Text>
          {form.search.has("only") && <div>{everyClaim}</div>}
          {answer.papers.map((paper) => (
            <PaperSection key={paper.id} paper={paper} search={form.search} />
          ))}
          <ExportButtons path="/reproduction" parameters={form.search} name="reproduction" />
          <ApiCall
            paths={["/reproduction", "/reproduction/tables"].map((path) => withQuery(path, query))}
          />
        </MeasureTarget>
      )}
    </QueryResult>
  );
}

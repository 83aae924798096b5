import { Group, Text } from "@mantine/core";
import { useTestbeds } from "@/api/list-testbeds";
import { ApiCall } from "@/components/api-call";
import { Choice } from "@/components/controls";
import { Downloads } from "@/components/downloads";
import { EarlierNotice } from "@/components/earlier-notice";
import { HeldEqual } from "@/components/held-equal";
import { Loaded } from "@/components/loaded";
import { MeasureOn } from "@/components/measure";
import { TestbedChoice } from "@/components/testbed-choice";
import { TextLink } from "@/components/text-link";
import { Verdict } from "@/components/verdict";
import { useReproduction } from "@/features/reproduction/api/get-reproduction";
import type { Reproduction } from "@/features/reproduction/types";
import { type Chooser, useChooser, withQuery } from "@/lib/address";
import { formatCount } from "@/lib/format-number";
import type { Mark } from "@/lib/marks";
import { PaperSection } from "./paper-section";

const everyClaim = <TextLink to="/reproduction">Show every claim</TextLink>;

function Places({ form, answer }: { form: Chooser; answer: Reproduction }) {
  const { places, testbed, revision } = answer;
  const testbeds = (useTestbeds().data ?? []).filter(({ id }) =>
    places.some((place) => place.testbed === id),
  );
  const revisions = places.filter((place) => place.testbed === testbed);
  if (places.length < 2) return null;
  return (
    <Group align="end">
      <TestbedChoice form={form} used={testbed} testbeds={testbeds} />
      <Choice
        {...{ form, name: "revision", label: "Revision", used: revision ?? "" }}
        options={revisions.map((place) => ({
          value: place.revision,
          label: `${place.revision}, ${formatCount(place.cell_count, "cell")}`,
        }))}
      />
    </Group>
  );
}

function marksOf({ source, noisy }: Reproduction): Mark[] {
  const marks: Mark[] = noisy ? ["noisy"] : [];
  return source === "self-reported" ? [...marks, source] : marks;
}

export function ReproductionView() {
  const form = useChooser();
  const query = String(form.search);
  return (
    <Loaded query={useReproduction(query)} what="the claims" wayOut={everyClaim}>
      {(answer) => (
        <MeasureOn conditions={answer} stale={answer.stale}>
          <Places form={form} answer={answer} />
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
          <Verdict text={answer.summary} sweep={answer.completing_sweeps} marks={marksOf(answer)} />
          <Text size="sm" c="dimmed" maw={900}>
            A claim is judged on ratios, since those have no unit. “About” means within 25&nbsp;%.
            One thing beats another by the leaderboard’s rule. A ratio whose interval reaches across
            the limit is too close to call.
          </Text>
          {form.search.has("only") && <div>{everyClaim}</div>}
          {answer.papers.map((paper) => (
            <PaperSection key={paper.id} paper={paper} search={form.search} />
          ))}
          <Downloads path="/reproduction" parameters={form.search} name="reproduction" />
          <ApiCall
            paths={["/reproduction", "/reproduction/tables"].map((path) => withQuery(path, query))}
          />
        </MeasureOn>
      )}
    </Loaded>
  );
}

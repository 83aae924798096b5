import { Code, Stack, Text } from "@mantine/core";
import { ApiCall } from "@/components/api-call";
import { FactTable } from "@/components/fact-table";
import { Opener } from "@/components/opener";
import { Page } from "@/components/page";
import { Section } from "@/components/section";
import { Verdict } from "@/components/verdict";
import { usePageCatalog } from "@/lib/catalog";
import { formatId } from "@/lib/format-text";

const ANSWER =
  "Schemes are ranked only under equal conditions, each at its best, and only once it has given a correct result. " +
  "Sizes and counts are exact on any machine. A time holds for its testbed, so quote the two together.";

// The principles only. Every rule and threshold is in docs/reference/method.md, and nowhere else.
const POINTS = {
  "What makes a comparison fair": {
    "Equal conditions.":
      "Ranked schemes share the machine, the code around them, the workload and the security band.",
    "Each scheme at its best.":
      "It enters with the best of its measured builds for your goal, and what is not measured shows as a gap.",
    "Close is a tie.": "A scheme wins only by more than the noise.",
    "Sources stay apart.":
      "Measured, estimated, published and self-reported figures are never ranked together.",
  },
  "Before you print a figure": {
    "Measure a noisy figure again.":
      "A yardstick beside each sample corrects for a busy machine, but only roughly. An idle one gives the best figures.",
    "An interval is that of its own rounds.":
      "It does not cover a change that lasted through them all, so another run can fall outside it.",
    "Caches are warm, and tables are built.":
      "Precomputation is reported apart, and counts only if you ask for it.",
    "Correct is not secure.":
      "The checks catch wrong code, not a weak scheme. The arithmetic is not constant-time.",
  },
};

export function MethodRoute() {
  const { meanings, families } = usePageCatalog();
  return (
    <Page title="Method" lead="How pairbench measures, and what its figures can be trusted for.">
      <Verdict text={ANSWER} sweep={null} marks={[]} />
      <Stack maw={780}>
        {Object.entries(POINTS).map(([title, points]) => (
          <Section key={title} title={title}>
            {Object.entries(points).map(([claim, detail]) => (
              <Text key={claim}>
                <b>{claim}</b> {detail}
              </Text>
            ))}
          </Section>
        ))}
        <Section
          title="In detail"
          lead={
            <>
              Every rule and threshold is in <Code>docs/reference/method.md</Code>.
            </>
          }
        >
          <Opener id="operations" label="What each family times">
            <FactTable
              label="Operations by family"
              facts={Object.fromEntries(
                families.map(({ name, operations }) => [
                  name,
                  operations.map((each) => each.name).join(" · "),
                ]),
              )}
            />
          </Opener>
          {Object.entries(meanings).map(([axis, choices]) => (
            <Opener key={axis} id={axis} label={`${formatId(axis)}: what each choice means`}>
              <FactTable label={formatId(axis)} facts={choices} />
            </Opener>
          ))}
        </Section>
        <ApiCall paths={["/catalog"]} />
      </Stack>
    </Page>
  );
}

import { Stack, Text } from "@mantine/core";
import { useOutletContext } from "react-router";
import type { Catalog } from "@/api/types";
import { ApiCall } from "@/components/api-call";
import { FactTable } from "@/components/fact-table";
import { Page } from "@/components/page";
import { Section } from "@/components/section";
import { formatId } from "@/lib/format-text";

const POINTS = {
  "What makes a comparison fair": {
    "Equal conditions.":
      "Rows are ranked together only if they share testbed, revision, workload, arithmetic, sharing and security band.",
    "Each scheme at its best.":
      "It enters with its best measured placement, parameters and curve for your goal. The variant named for that goal stays unless another beats it beyond noise.",
    "Close is a tie.":
      "A row shares the rank of its group's fastest row if their intervals overlap, or they differ by less than the testbed's tolerance.",
    "Gaps show.":
      "A scheme that lacks a needed measurement is marked incomplete, and one with none is listed as missing. One that cannot take the workload is listed as declined, with its reason.",
    "Precomputation is equal.":
      "Every scheme has the same budget for tables. Their time and size are reported apart, and a goal counts the time only if you give a number of uses.",
    "Anyone's scheme, on the same terms.":
      "A submitted scheme runs on the same arithmetic and passes the same checks. It carries its owner and version, and takes part only where a question asks for it or its owner, or an admin has listed it.",
    "Sources stay apart.":
      "Measured, estimated, published and self-reported figures are labelled, and never ranked together. Nor are two users' uploads.",
  },
  "How a figure is made": {
    "Correct first.":
      "In every round the message or the session key must come back, and an unauthorised key must fail to get it. Otherwise the cell has no time. This checks the code, not the scheme's security.",
    "What is timed.":
      "Randomness, shares, coefficients, hashing, group operations and normalising the outputs. Allocation and the checks are not. Reading a policy or a ciphertext from bytes is an operation of its own.",
    "A yardstick shows the drift.":
      "A shared machine changes speed from second to second. So a fixed piece of work, which calls no library, is timed on the same clock before and after each sample, and also within a long one. The sample is divided by it, and shown as time at the testbed's nominal speed.",
    "The nominal speed corrects itself.":
      "It is the usual time of the yardstick in quiet moments, found from all that the testbed has ever run. Any quiet job mends a busy start, and every figure follows.",
    "Quiet moments come first.":
      "A sample is quiet if its yardsticks took at most 15 % longer than nominal, and switching processes took at most 2 % of it. Its own value never decides. A round waits a bounded time for quiet samples, and a figure rests on those alone if at least two rounds have some.",
    "A busy machine shows.":
      "Otherwise corrected samples stand in, the interval is widened by what the correction may be out, and the figure is marked noisy. A machine that is over 3 times slower than nominal, or spends over 30 % on switching, gives no figure.",
    "Rounds give the interval.":
      "A round is a fresh process, pinned to one CPU. The figure is the median of the rounds' medians, with a 95 % bootstrap interval. It is also noisy if that interval is wider than 10 % of it.",
    "Slow cells have fewer rounds.":
      "They keep at least three, and the figure carries a note. A cell that would pass the limit on time or memory is refused, with its estimate.",
    "No lucky runs.":
      "Every raw sample is kept, and measuring a cell again adds rounds to the same figure. A job or an upload can be withdrawn. That can be undone, and shows in the figure's provenance.",
  },
  "When the code or the machine changes": {
    "A revision names the code that ran.":
      "Each family has one for each arithmetic. It changes with their code, the shared code or the build flags, and not with a comment, another family or another arithmetic. A scheme's own code has a digest beside it.",
    "Current or earlier.":
      "A figure is current if this release would measure it in the same way, on a testbed that has a worker. Otherwise it is earlier.",
    "No answer is lost.":
      "A question gets earlier figures, marked as such, until current ones cover as much. The page offers the job that renews them.",
  },
  "Before you print a figure": {
    "The correction has limits.":
      "A busy machine slows different code by different factors, and the yardstick misses what slows only other code, such as a flooded cache. So measure on an idle machine, and measure a noisy figure again.",
    "Caches are warm.":
      "Samples run back to back. A program that seldom runs finds its tables cold.",
    "Nothing is constant-time.": "The arithmetic is for measuring, not for protecting secrets.",
    "Counts and sizes travel; times do not.":
      "Operation counts and sizes are exact on any machine. Give a time together with its testbed.",
  },
};

export function MethodRoute() {
  const { meanings, families } = useOutletContext<Catalog>();
  return (
    <Page title="Method" lead="How pairbench measures, and what its figures can be trusted for.">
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
        <Section title="What each family times">
          <FactTable
            label="Operations by family"
            facts={Object.fromEntries(
              families.map(({ name, operations }) => [
                name,
                operations.map((each) => each.name).join(" · "),
              ]),
            )}
          />
        </Section>
        {Object.entries(meanings).map(([axis, choices]) => (
          <Section key={axis} title={formatId(axis)}>
            <FactTable label={formatId(axis)} facts={choices} />
          </Section>
        ))}
        <ApiCall paths={["/catalog"]} />
      </Stack>
    </Page>
  );
}

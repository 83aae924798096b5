import { Text } from "@mantine/core";
import type { LibraryRanking, Testbed } from "@/api/comparisons";
import { EarlierNotice } from "@/components/earlier-notice";
import { Fold } from "@/components/fold";
import { HeldEqual } from "@/components/held-equal";
import { TableNotes } from "@/components/marks";
import { gapsOf } from "@/components/measure-button";
import { Verdict } from "@/components/verdict";
import { familyOf, usePageCatalog } from "@/lib/catalog";
import { formatPercent } from "@/lib/format-number";
import { marksOf } from "@/lib/marks";
import { describeProvenance } from "@/lib/testbeds";
import { describeWorkload } from "@/lib/workloads";
import { LibrariesTable } from "./libraries-table";
import { OwnBaselines } from "./own-baselines";

/** Shows which library is the fastest, then the ranking, and then its method. */
export function LibrariesResult({
  answer,
  testbed,
}: {
  answer: LibraryRanking;
  testbed?: Testbed | null;
}) {
  const { conditions, question, rows, missing, declined, baselines } = answer;
  const family = familyOf(usePageCatalog(), conditions.family);
  const ties = `Rows marked = tie with the fastest of their group: their intervals overlap, or they differ by less than ${formatPercent(question.tolerance)}. Open a row for the details of its promises.`;
  const figures = rows.map(({ name, scheme_name, timed, remarks, notes = [] }) => ({
    name: scheme_name ? `${name}'s ${scheme_name}` : name,
    notes: [timed && `Timed: ${timed}`, remarks.join(" "), ...notes].filter(
      (note): note is string => Boolean(note),
    ),
  }));
  return (
    <>
      <EarlierNotice of={answer} source={conditions.source} />
      <Verdict text={answer.verdict} sweep={gapsOf(answer)} marks={marksOf(...rows)} />
      {rows.length + missing.length + declined.length > 0 && <LibrariesTable answer={answer} />}
      <OwnBaselines answer={answer} />
      <TableNotes
        notes={rows.length ? [ties] : []}
        marks={marksOf(...rows, ...baselines)}
        figures={figures}
      />
      <HeldEqual
        held={[
          describeWorkload(family, conditions.workload),
          `curves with ${conditions.security} bits of security`,
          "one core",
          ...describeProvenance(conditions, testbed),
        ]}
      />
      <Fold label="The caption, with the testbed's and the code's ids">
        <Text size="sm">{answer.caption}</Text>
      </Fold>
    </>
  );
}

import { Group, Text } from "@mantine/core";
import { Fold } from "@/components/fold";
import { MeasureButton } from "@/components/measure-button";
import { Opener } from "@/components/opener";
import { Section } from "@/components/section";
import type { JudgedPaper } from "@/features/reproduction/types";
import { formatList } from "@/lib/format-text";
import { withParameters } from "@/lib/url-parameters";
import { ClaimCard } from "./claim-card";
import { PublishedTables } from "./published-tables";

interface Props {
  paper: JudgedPaper;
  parameters: URLSearchParams;
}

export function PaperSection({ paper, parameters }: Props) {
  const { title, authors, setting } = paper.credit;
  return (
    <Section title={paper.name} lead={`“${title}”, by ${formatList(authors)}.`}>
      {paper.caveats.map((text) => (
        <Text key={text} size="sm">
          {text}
        </Text>
      ))}
      {paper.claims.map((claim) => (
        <ClaimCard key={claim.id} claim={claim} arithmetic={paper.arithmetic} />
      ))}
      {paper.completing_sweeps.length > 0 && (
        <Group>
          <MeasureButton sweep={paper.completing_sweeps} label="Measure this paper" />
        </Group>
      )}
      <Opener id={paper.id} label="Its tables, with ours beside them">
        <PublishedTables
          paper={paper.id}
          query={String(withParameters(parameters, { only: paper.id }))}
        />
      </Opener>
      <Fold label="Its setting, and ours">
        <Text size="sm">Its setting: {setting}</Text>
        <Text size="sm">
          Judged under {paper.arithmetic} arithmetic. {paper.scope}
        </Text>
      </Fold>
    </Section>
  );
}

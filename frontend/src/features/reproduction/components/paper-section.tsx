import { Button, Group, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { MeasureButton } from "@/components/measure-button";
import { Section } from "@/components/section";
import type { JudgedPaper } from "@/features/reproduction/types";
import { formatList } from "@/lib/format-text";
import { withParameters } from "@/lib/url-parameters";
import { ClaimCard } from "./claim-card";
import { PublishedTables } from "./published-tables";

export function PaperSection({ paper, search }: { paper: JudgedPaper; search: URLSearchParams }) {
  const [tables, { toggle }] = useDisclosure();
  const { title, authors, setting } = paper.credit;
  return (
    <Section
      title={paper.name}
      lead={`“${title}”, by ${formatList(authors)}. Its setting: ${setting}`}
    >
      <Group gap="xs">
        <Text size="sm">
          Judged under {paper.arithmetic} arithmetic. {paper.scope}
        </Text>
        <MeasureButton sweep={paper.completing_sweeps} label="Measure this paper" />
      </Group>
      {paper.claims.map((claim) => (
        <ClaimCard key={claim.id} claim={claim} arithmetic={paper.arithmetic} />
      ))}
      <div>
        <Button variant="default" className="opener" aria-expanded={tables} onClick={toggle}>
          Its tables, with ours beside them
        </Button>
        {tables && <PublishedTables query={String(withParameters(search, { only: paper.id }))} />}
      </div>
    </Section>
  );
}

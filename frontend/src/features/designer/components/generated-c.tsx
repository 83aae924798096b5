import { Code, Group } from "@mantine/core";
import { QueryResult } from "@/components/query-result";
import { Section } from "@/components/section";
import { useGeneratedC } from "@/features/designer/api/generate-c";
import { SaveButton } from "./save-button";

export function GeneratedC({ description }: { description: string }) {
  return (
    <Section
      title="Generated C"
      lead="What a job builds. It runs on the arithmetic of the catalog's schemes, and takes the placement as data."
    >
      <QueryResult query={useGeneratedC(description)} what="the C">
        {(source) => (
          <>
            <Code block mah={280} tabIndex={0} role="group" aria-label="C source">
              {source}
            </Code>
            <Group>
              <SaveButton filename="scheme.c" text={source}>
                Download the C
              </SaveButton>
            </Group>
          </>
        )}
      </QueryResult>
    </Section>
  );
}

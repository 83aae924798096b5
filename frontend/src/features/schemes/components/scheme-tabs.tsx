import { Alert, Code, Grid, List, Stack, Tabs, Text } from "@mantine/core";
import { useEffect, useRef, useState } from "react";
import type { Catalog, Family, Scheme } from "@/api/types";
import { Copyable } from "@/components/copyable";
import { FactTable } from "@/components/fact-table";
import { Fold } from "@/components/fold";
import { Formula, TextWithFormulas } from "@/components/formula";
import { SchemeName } from "@/components/scheme-name";
import { Section } from "@/components/section";
import { nameOf, schemesOf } from "@/lib/catalog";
import { formatList } from "@/lib/format-text";
import { SubmittedSchemeControls } from "./submitted-scheme-controls";
import { VariantTable } from "./variant-table";

interface Props {
  catalog: Catalog;
  family: Family;
  chosen?: Scheme;
  onChoose: (id: string) => void;
}

export function SchemeTabs({ catalog, family, chosen, onChoose }: Props) {
  const schemes = schemesOf(catalog, family.id);
  // A link to one scheme leads to its definition, once the page has gone to its top.
  const [linked] = useState(Boolean(chosen));
  const tabs = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (linked) requestAnimationFrame(() => tabs.current?.scrollIntoView());
  }, [linked]);
  return (
    <Section title="Definitions">
      <Tabs
        ref={tabs}
        value={(chosen ?? schemes[0])?.id}
        keepMounted={false}
        onChange={(id) => id && onChoose(id)}
      >
        <Tabs.List aria-label="Schemes">
          {schemes.map(({ id }) => (
            <Tabs.Tab key={id} value={id}>
              <SchemeName catalog={catalog} id={id} />
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {schemes.map((scheme) => (
          <Tabs.Panel key={scheme.id} value={scheme.id} pt="md">
            <Definition family={family} scheme={scheme} />
          </Tabs.Panel>
        ))}
      </Tabs>
    </Section>
  );
}

function Definition({ family, scheme }: { family: Family; scheme: Scheme }) {
  const { citation, owner, remarks = [], parameters = {}, description } = scheme;
  const equations = Object.entries(scheme.equations ?? {}).map(
    ([operation, lines]) =>
      [
        nameOf(family.operations, operation),
        lines.map((line) => (
          <div key={line}>
            <Formula text={line} />
          </div>
        )),
      ] as const,
  );
  return (
    <Stack>
      <Text size="sm">
        {owner &&
          `Submitted by ${owner}, version ${scheme.version}. It is checked to be correct, and not to be secure. `}
        {citation && (
          <>
            After {formatList(citation.authors)}, <cite>{citation.title}</cite>, {citation.venue}{" "}
            {citation.year}.{" "}
          </>
        )}
      </Text>
      {owner && <SubmittedSchemeControls family={family} scheme={scheme} />}
      {remarks.length > 0 && (
        <Alert role="note" title="Remarks" py="xs">
          <List size="sm" spacing={4}>
            {remarks.map((text) => (
              <List.Item key={text}>
                <TextWithFormulas text={text} />
              </List.Item>
            ))}
          </List>
        </Alert>
      )}
      {Object.entries(parameters).map(([id, parameter]) => (
        <Text key={id} size="sm">
          Parameter <Code>{id}</Code>, by default {parameter.default}: {parameter.description}.
        </Text>
      ))}
      <Grid>
        <Grid.Col span={{ base: 12, md: 7 }}>
          {equations.length > 0 && (
            <FactTable label="Equations" facts={Object.fromEntries(equations)} />
          )}
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 5 }}>
          {family.notation?.map((text) => (
            <Text key={text} size="sm" c="dimmed" mb="xs">
              <TextWithFormulas text={text} />
            </Text>
          ))}
        </Grid.Col>
      </Grid>
      {scheme.classes.length > 0 && <VariantTable family={family} scheme={scheme} />}
      <Fold label="Its id and its code">
        <Text size="sm">
          In a sweep it is <Code>{scheme.id}</Code>, and its code has the digest{" "}
          <Code>{scheme.digest}</Code>.
        </Text>
        {description && (
          <Copyable label="Its description, in the scheme language" text={description} />
        )}
      </Fold>
    </Stack>
  );
}

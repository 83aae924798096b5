import { Button, FileButton, Group, Stack, Text, Textarea } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { useRef } from "react";
import { Message } from "@/components/message";
import { Section } from "@/components/section";
import { SETTING_NAMES } from "@/features/designer/settings";
import type { CostTableEstimates } from "@/features/designer/types";
import type { CostTableDraft } from "@/features/designer/use-cost-table";
import { CatalogEstimates } from "./catalog-estimates";
import { SaveButton } from "./save-button";
import { TableReading } from "./table-reading";

interface Props {
  draft: CostTableDraft;
  query: UseQueryResult<CostTableEstimates>;
  example: string;
}

export function CostTableSection({ draft, query, example }: Props) {
  // Without this, the same file could not be chosen again once it is mended.
  const reset = useRef<() => void>(null);
  async function upload(file: File | null) {
    if (file) await draft.upload(file);
    reset.current?.();
  }
  const { table, cover } = draft;
  const { data, error } = query;
  const refusal = table && error && (
    <span role="alert">
      {SETTING_NAMES.includes(error.field ?? "") ? (
        `The table waits until the ${error.field} setting above is mended.`
      ) : (
        <Message text={error.message} />
      )}
    </span>
  );
  return (
    <Section
      title="Curves that we cannot run"
      lead="Bring what the building blocks cost on a curve such as KSS16-330. The table then prices your description, and the catalog's schemes."
    >
      <Textarea
        label="Paste a table of costs"
        placeholder={example.split("\n", 2).join("\n")}
        value={draft.pasted}
        onChange={({ target }) => draft.paste(target.value)}
        error={!cover && refusal}
        rows={4}
        resize="vertical"
        wrap="off"
        spellCheck={false}
        styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)" } }}
      />
      <Group gap="xs">
        <FileButton
          resetRef={reset}
          onChange={(file) => void upload(file)}
          accept=".csv,.tsv,.txt"
          inputProps={{ "aria-label": "File of costs" }}
        >
          {(props) => (
            <Button {...props} variant="default">
              Upload a CSV
            </Button>
          )}
        </FileButton>
        <Button variant="default" onClick={draft.openExample}>
          Try the example
        </Button>
        <SaveButton filename="costs.csv" text={example}>
          Download the example
        </SaveButton>
      </Group>
      {cover && (
        <Group gap="xs">
          <Text size="sm" style={{ overflowWrap: "anywhere" }}>
            In use: <b>{cover.name}</b>
          </Text>
          <Button variant="default" size="compact-sm" onClick={draft.putAway}>
            Put it away
          </Button>
        </Group>
      )}
      {cover && refusal && (
        <Text size="sm" c="var(--mantine-color-error)">
          {refusal}
        </Text>
      )}
      {table && data && (
        <Stack gap="xs" aria-busy={query.isPlaceholderData}>
          <TableReading answer={data} />
          <CatalogEstimates answer={data} />
        </Stack>
      )}
    </Section>
  );
}

import { Button, Group, Text } from "@mantine/core";

const FORMATS = {
  csv: ["CSV", "csv"],
  latex: ["LaTeX", "tex"],
  markdown: ["Markdown", "md"],
  json: ["JSON", "json"],
  bibtex: ["BibTeX", "bib"],
};

interface Props {
  /** It follows `/api/v1`. */
  path: string;
  parameters?: URLSearchParams;
  name: string;
  bibtex?: boolean;
}

/** The API renders every table, so a download is the same as what `curl` gets. */
export function Downloads({ path, parameters = new URLSearchParams(), name, bibtex }: Props) {
  return (
    <Group role="group" aria-label="Export the table" gap={6}>
      <Text size="sm" c="dimmed">
        Table as
      </Text>
      {Object.entries(FORMATS)
        .filter(([format]) => bibtex || format !== "bibtex")
        .map(([format, [label, extension]]) => (
          <Button
            key={format}
            component="a"
            href={`/api/v1${path}?${new URLSearchParams([...parameters, ["format", format]])}`}
            download={`pairbench-${name}.${extension}`}
            variant="default"
            size="compact-sm"
          >
            {label}
          </Button>
        ))}
    </Group>
  );
}

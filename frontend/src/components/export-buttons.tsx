import { Button, Group, Text } from "@mantine/core";
import { useDownloadExport } from "@/api/download-export";
import { onSingleClick } from "@/lib/clicks";
import { WriteErrorDialog } from "./write-error-dialog";

const FORMATS = {
  csv: ["CSV", "csv"],
  latex: ["LaTeX", "tex"],
  markdown: ["Markdown", "md"],
  json: ["JSON", "json"],
  bibtex: ["BibTeX", "bib"],
};

interface Props {
  /** The path after `/api/v1`. */
  path: string;
  parameters?: URLSearchParams;
  name: string;
  bibtex?: boolean;
}

/** Buttons that download a table in each format. The API renders it, exactly as for `curl`. */
export function ExportButtons({ path, parameters = new URLSearchParams(), name, bibtex }: Props) {
  const download = useDownloadExport();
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
            onClick={onSingleClick(() =>
              download.mutate({
                path,
                query: String(new URLSearchParams([...parameters, ["format", format]])),
                filename: `pairbench-${name}.${extension}`,
              }),
            )}
            variant="default"
            size="compact-sm"
          >
            {label}
          </Button>
        ))}
      <WriteErrorDialog write={download} title="The table was not exported" />
    </Group>
  );
}

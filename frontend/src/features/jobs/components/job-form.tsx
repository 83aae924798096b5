import { Button, Group, NativeSelect, SimpleGrid, Stack, Textarea, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { type SyntheticEvent, useEffect, useRef, useState } from "react";
import { useLocation, useNavigate } from "react-router";
import type { Catalog } from "@/api/types";
import { Message } from "@/components/message";
import { SchemeName } from "@/components/scheme-name";
import { useSubmitJob } from "@/features/jobs/api/submit-job";
import { type Draft, readDraft, sweepOf } from "@/features/jobs/draft";
import { formatId } from "@/lib/format";
import { Picker } from "./picker";
import { SubmissionDialog } from "./submission-dialog";

// Servers refuse longer addresses. A longer draft lives in the history entry alone.
const MAX_SEARCH_LENGTH = 4000;
const BOLD = { labelProps: { fw: 700 } };

const plain = (values: string[]) => values.map((value) => ({ value, label: value }));

export function JobForm({ catalog }: { catalog: Catalog }) {
  const location = useLocation();
  const navigate = useNavigate();
  const [{ family, draft }, setForm] = useState(() =>
    readDraft((location.state as string | null) ?? location.search, catalog),
  );
  const remember = useDebouncedCallback((next: Draft) => {
    const search = new URLSearchParams(next).toString();
    void navigate(
      { search: search.length > MAX_SEARCH_LENGTH ? "" : search },
      { replace: true, state: search },
    );
  }, 250);
  const submission = useSubmitJob((job) => void navigate(`/jobs/${job.id}`));

  const { error } = submission;
  // `workloads[2].attributes` belongs to the field `attributes`, and `sharing[0]` to `sharing`.
  const faulty = error?.field
    ?.replace(/\[\d+\]/g, "")
    .split(".")
    .at(-1);
  const besideField = [
    ...Object.keys(draft),
    ...family.workload_fields.map(({ id }) => id),
  ].includes(faulty ?? "");
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (besideField) form.current?.querySelector<HTMLElement>(`[data-field="${faulty}"]`)?.focus();
  }, [error, faulty, besideField]);

  function set(name: string, value: string) {
    const next = { ...draft, [name]: value };
    setForm({ family, draft: next });
    remember(next);
    if (name === faulty) submission.reset();
  }
  const field = (name: string) => ({
    label: formatId(name),
    "data-field": name,
    value: draft[name] ?? "",
    error: error && name === faulty && (
      <Message text={error.message.replace(`${error.field}: `, "")} />
    ),
  });
  const picked = (name: string) => ({
    ...field(name),
    tabIndex: -1,
    onChange: (value: string) => set(name, value),
  });
  const typed = (name: string) => ({
    ...field(name),
    ...BOLD,
    onChange: (event: { target: { value: string } }) => set(name, event.target.value),
  });
  function submit(event: SyntheticEvent) {
    event.preventDefault();
    remember.flush();
    submission.mutate(sweepOf(draft, family));
  }

  const schemes = catalog.schemes.filter((scheme) => scheme.family === family.id);
  const variants = new Set(schemes.flatMap((scheme) => Object.keys(scheme.variants)));
  return (
    <>
      <form ref={form} onSubmit={submit}>
        <Stack>
          <Picker
            {...picked("schemes")}
            description={family.name}
            options={schemes.map(({ id }) => ({
              value: id,
              label: <SchemeName catalog={catalog} id={id} />,
            }))}
          />
          <Picker
            {...picked("curves")}
            description="With their security bands. Only curves of one band are ranked together."
            options={catalog.curves.map(({ id, name, security }) => ({
              value: id,
              label: `${name} (${security})`,
            }))}
          />
          <Picker
            {...picked("variants")}
            description="The named variants are enough to rank every goal."
            options={[
              { value: "named", label: "Every named variant" },
              { value: "all", label: "Every placement" },
              ...plain([...variants]),
            ]}
          />
          <SimpleGrid cols={{ base: 1, sm: 2 }} maw={820}>
            <Picker {...picked("arithmetic")} options={plain(catalog.arithmetic)} />
            <Picker {...picked("sharing")} options={plain(catalog.sharing)} />
            {family.workload_fields.map(({ id, type, description }) =>
              type === "text" ? (
                <Textarea
                  key={id}
                  {...typed(id)}
                  description={description}
                  autosize
                  maxRows={8}
                  spellCheck={false}
                />
              ) : (
                <TextInput
                  key={id}
                  {...typed(id)}
                  description={`${description}. Separate several with commas.`}
                  autoComplete="off"
                />
              ),
            )}
            <NativeSelect
              {...typed("effort")}
              description="More rounds take longer and narrow the intervals."
              data={Object.entries(catalog.efforts).map(([value, { rounds }]) => ({
                value,
                label: `${value} (${rounds} rounds)`,
              }))}
            />
          </SimpleGrid>
          <Group>
            <Button type="submit" loading={submission.isPending}>
              Submit the job
            </Button>
          </Group>
        </Stack>
      </form>
      <SubmissionDialog submission={submission} opened={submission.isError && !besideField} />
    </>
  );
}

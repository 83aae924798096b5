import { Button, Checkbox, Grid, NativeSelect, Paper, Stack, Text } from "@mantine/core";
import { type SyntheticEvent, useEffect, useRef } from "react";
import { useNavigate } from "react-router";
import type { Catalog } from "@/api/types";
import { Copyable } from "@/components/copyable";
import { Fold } from "@/components/fold";
import { Message } from "@/components/message";
import { WriteErrorDialog } from "@/components/write-error-dialog";
import { useJobEstimate } from "@/features/jobs/api/estimate-job";
import { NOT_SUBMITTED, useSubmitJob } from "@/features/jobs/api/submit-job";
import { submitCommands } from "@/features/jobs/commands";
import {
  fieldOfErrorPath,
  fieldsInUse,
  findDraftError,
  parametersInUse,
  sweepFromDraft,
} from "@/features/jobs/draft";
import { textsOf } from "@/features/jobs/saved-forms";
import { useDraft } from "@/features/jobs/use-draft";
import { familyOf } from "@/lib/catalog";
import { onSingleClick } from "@/lib/clicks";
import { formatId } from "@/lib/format-text";
import { type Option, plainOption } from "@/lib/options";
import { JobEstimate } from "./job-estimate";
import { ObstacleAlert } from "./obstacle-alert";
import { Presets } from "./presets";
import { SetAsideNotice } from "./set-aside-notice";
import { SweepFields } from "./sweep-fields";

const focusField = (form: HTMLFormElement | null, name: string) =>
  form?.querySelector<HTMLElement>(`[data-field="${name}"]`)?.focus();

export function JobForm({ catalog, testbeds }: { catalog: Catalog; testbeds: Option[] }) {
  const navigate = useNavigate();
  const form = useRef<HTMLFormElement>(null);
  const { draft, set, flush, setAside, restore, discard } = useDraft(catalog);
  const family = familyOf(catalog, draft.family);
  const testbed = draft.testbed || undefined;
  const request = {
    sweep: sweepFromDraft(draft, catalog),
    skipMeasured: draft.skip_measured === "true",
    testbed,
  };
  const fault = findDraftError(draft, catalog);
  const estimate = useJobEstimate(fault ? null : request);
  const submission = useSubmitJob((job) => void navigate(`/jobs/${job.id}`));

  const shown = [
    ...Object.keys(draft),
    ...fieldsInUse(draft, family).map(({ id }) => id),
    ...parametersInUse(draft, catalog).map(({ id }) => `parameters.${id}`),
  ];
  const visibleFieldOf = (path?: string | null) =>
    shown.find((name) => name === fieldOfErrorPath(path));
  const refusedField = visibleFieldOf(submission.error?.field);
  // The estimate is validated like a submission. A refusal holds until the form is changed.
  const unchanged = JSON.stringify(submission.variables) === JSON.stringify(request);
  const error = refusedField && unchanged ? submission.error : estimate.error;
  const invalidField = fault?.field ?? visibleFieldOf(error?.field);
  const message = fault?.message ?? error?.message.replace(`${error.field}: `, "");
  const errorOf = (name: string) => name === invalidField && message && <Message text={message} />;
  useEffect(() => {
    if (refusedField) focusField(form.current, refusedField);
  }, [refusedField]);

  const testbedOptions = [{ value: "", label: "The default" }, ...testbeds];
  // A link may name one that has no worker, and the job must not then run on another unnoticed.
  if (testbed && !testbeds.some(({ value }) => value === testbed))
    testbedOptions.push(plainOption(testbed));

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    flush();
    if (invalidField) focusField(form.current, invalidField);
    else if (!submission.isPending) submission.mutate(request);
  }
  return (
    <>
      <form ref={form} onSubmit={submit} onBlur={flush}>
        <Grid gap="xl">
          <Grid.Col span={{ base: 12, md: 7.5 }}>
            <Stack>
              <NativeSelect
                label="Family"
                data={catalog.families.map(({ id, name }) => ({ value: id, label: name }))}
                value={family.id}
                onChange={({ target }) => void navigate(`?family=${target.value}`)}
              />
              <Presets {...{ catalog, family, draft }} />
              {setAside.map((saved, i) => (
                <SetAsideNotice
                  key={i}
                  texts={textsOf(saved.draft, catalog).filter(([id, text]) => draft[id] !== text)}
                  onRestore={() => restore(saved)}
                  onDiscard={() => discard(saved)}
                />
              ))}
              <SweepFields {...{ catalog, family, draft, errorOf }} onChange={set} />
            </Stack>
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 4.5 }}>
            <Paper withBorder p="md" pos="sticky" top={16}>
              <Stack>
                <JobEstimate
                  estimate={estimate}
                  problem={
                    invalidField
                      ? `See “${formatId(invalidField.replace("parameters.", ""))}” first.`
                      : error && <Message text={error.message} />
                  }
                />
                <Button type="submit" loading={submission.isPending} onClick={onSingleClick()}>
                  Submit the job
                </Button>
                {(testbeds.length > 1 || testbed) && (
                  <NativeSelect
                    label="Testbed"
                    data-field="testbed"
                    data={testbedOptions}
                    error={errorOf("testbed")}
                    value={testbed ?? ""}
                    onChange={(event) => set("testbed", event.target.value)}
                  />
                )}
                <Checkbox
                  label="Skip cells that are measured already"
                  description="Only those with at least this effort. Otherwise their figures gain more rounds."
                  checked={request.skipMeasured}
                  onChange={(event) => set("skip_measured", String(event.target.checked))}
                />
                <Checkbox
                  label="Leave out cells past the limits"
                  description={
                    <Message text="Without this (`skip_past_limits`), a job is refused if a cell needs too much time or memory." />
                  }
                  checked={draft.skip_past_limits === "true"}
                  onChange={(event) => set("skip_past_limits", String(event.target.checked))}
                />
                <ObstacleAlert text={estimate.data?.obstacle} />
                <Fold label="Submit it from a shell">
                  <Text size="sm" c="dimmed">
                    <Message text="These take the token from `PAIRBENCH_TOKEN`." />
                  </Text>
                  {Object.entries(submitCommands(request)).map(([label, text]) => (
                    <Copyable key={label} label={label} text={text} />
                  ))}
                </Fold>
              </Stack>
            </Paper>
          </Grid.Col>
        </Grid>
      </form>
      {!refusedField && <WriteErrorDialog write={submission} title={NOT_SUBMITTED} />}
    </>
  );
}

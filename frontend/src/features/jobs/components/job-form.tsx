import { Button, Checkbox, Grid, NativeSelect, Paper, Stack, Text } from "@mantine/core";
import { type SyntheticEvent, useEffect, useRef } from "react";
import { useNavigate } from "react-router";
import type { Catalog } from "@/api/types";
import { Copyable } from "@/components/copyable";
import { FamilyLinks } from "@/components/family-links";
import { Message } from "@/components/message";
import { WriteErrorDialog } from "@/components/write-error-dialog";
import { useJobEstimate } from "@/features/jobs/api/estimate-job";
import { NOT_SUBMITTED, useSubmitJob } from "@/features/jobs/api/submit-job";
import { submitCommands } from "@/features/jobs/commands";
import {
  fieldOfErrorPath,
  fieldsInUse,
  findDraftError,
  sweepFromDraft,
} from "@/features/jobs/draft";
import { useDraft } from "@/features/jobs/use-draft";
import { familyOf } from "@/lib/catalog";
import { formatId } from "@/lib/format-text";
import type { Option } from "@/lib/options";
import { JobEstimate } from "./job-estimate";
import { ObstacleAlert } from "./obstacle-alert";
import { Presets } from "./presets";
import { SweepFields } from "./sweep-fields";

const focusField = (form: HTMLFormElement | null, name: string) =>
  form?.querySelector<HTMLElement>(`[data-field="${name}"]`)?.focus();

export function JobForm({ catalog, testbeds }: { catalog: Catalog; testbeds: Option[] }) {
  const navigate = useNavigate();
  const form = useRef<HTMLFormElement>(null);
  const { draft, set, flush } = useDraft(catalog);
  const family = familyOf(catalog, draft.family);
  const testbed = testbeds.find(({ value }) => value === draft.testbed)?.value;
  const request = {
    sweep: sweepFromDraft(draft, catalog),
    skipMeasured: draft.skip_measured === "true",
    testbed,
  };
  const fault = findDraftError(draft, family);
  const estimate = useJobEstimate(fault ? null : request);
  const submission = useSubmitJob((job) => void navigate(`/jobs/${job.id}`));

  const shown = [...Object.keys(draft), ...fieldsInUse(draft, family).map(({ id }) => id)];
  const visibleFieldOf = (path?: string | null) =>
    shown.find((name) => name === fieldOfErrorPath(path));
  // The estimate is validated like a submission and follows the typing, so show its error.
  const { error } = estimate;
  const invalidField = fault?.field ?? visibleFieldOf(error?.field);
  const message = fault?.message ?? error?.message.replace(`${error.field}: `, "");
  const refusedField = visibleFieldOf(submission.error?.field);
  useEffect(() => {
    if (refusedField) focusField(form.current, refusedField);
  }, [refusedField]);

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    flush();
    if (invalidField) focusField(form.current, invalidField);
    else if (!submission.isPending) submission.mutate(request);
  }
  return (
    <>
      <FamilyLinks catalog={catalog} current={family} />
      <form ref={form} onSubmit={submit} onBlur={flush}>
        <Grid gap="xl">
          <Grid.Col span={{ base: 12, md: 7.5 }}>
            <Stack>
              <Presets family={family} />
              <SweepFields
                {...{ catalog, family, draft }}
                errorOf={(name) => name === invalidField && message && <Message text={message} />}
                onChange={set}
              />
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
                {testbeds.length > 1 && (
                  <NativeSelect
                    label="Testbed"
                    data={[{ value: "", label: "The default" }, ...testbeds]}
                    value={testbed ?? ""}
                    onChange={(event) => set("testbed", event.target.value)}
                  />
                )}
                <Checkbox
                  label="Skip cells that are measured already"
                  description="Otherwise their figures gain more rounds."
                  checked={request.skipMeasured}
                  onChange={(event) => set("skip_measured", String(event.target.checked))}
                />
                <Checkbox
                  label="Leave out cells past the limits"
                  description={
                    <Message text="Without `skip_past_limits`, a job with a cell that needs too much time or memory is refused." />
                  }
                  checked={draft.skip_past_limits === "true"}
                  onChange={(event) => set("skip_past_limits", String(event.target.checked))}
                />
                <ObstacleAlert text={estimate.data?.obstacle} />
                <Button type="submit" loading={submission.isPending}>
                  Submit the job
                </Button>
                <Text size="sm" c="dimmed">
                  <Message text="Or submit it from a shell, with the token in `PAIRBENCH_TOKEN`." />
                </Text>
                {Object.entries(submitCommands(request)).map(([label, text]) => (
                  <Copyable key={label} label={label} text={text} />
                ))}
              </Stack>
            </Paper>
          </Grid.Col>
        </Grid>
      </form>
      {!refusedField && <WriteErrorDialog write={submission} title={NOT_SUBMITTED} />}
    </>
  );
}

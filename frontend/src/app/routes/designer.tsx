import { useRef } from "react";
import { useNavigate } from "react-router";
import { LiveResults } from "@/app/live-results";
import { Page } from "@/components/page";
import { WriteErrorDialog } from "@/components/write-error-dialog";
import { Designer } from "@/features/designer/components/designer";
import { NOT_SUBMITTED, useSubmitJob } from "@/features/jobs/api/submit-job";

export function DesignerRoute() {
  const navigate = useNavigate();
  const leaderboard = useRef("/");
  // A job that skips every cell has no results to show, so go straight to the leaderboard.
  const submission = useSubmitJob(
    ({ id, progress, submitter }) =>
      void navigate(
        progress.skipped === progress.cells
          ? `${leaderboard.current}&${new URLSearchParams({ owner: submitter })}`
          : `/jobs/${id}`,
      ),
  );
  return (
    <Page
      title="Designer"
      lead="Write a scheme's equations in the exponent, and see whether it decrypts and which group each part belongs in."
    >
      <LiveResults>
        <Designer
          submitting={submission.isPending || submission.isSuccess}
          onBenchmark={(sweep, address) => {
            leaderboard.current = address;
            submission.mutate({ sweep, skipMeasured: true });
          }}
        />
      </LiveResults>
      <WriteErrorDialog write={submission} title={NOT_SUBMITTED} />
    </Page>
  );
}

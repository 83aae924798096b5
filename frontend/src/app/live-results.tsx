import { useDidUpdate } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { COMPARISONS_KEY } from "@/api/get-comparison";
import { MeasureContext } from "@/components/measure-button";
import { useJobs } from "@/features/jobs/api/list-jobs";
import { JobNotices } from "@/features/jobs/components/job-notices";
import { SubmitSweepsButton } from "@/features/jobs/components/submit-sweeps-button";

/** Lets the comparisons inside submit jobs, and refetches them as results land or are withdrawn. */
export function LiveResults({ children }: { children: ReactNode }) {
  const queryClient = useQueryClient();
  const jobs = useJobs().data?.items ?? [];
  const delivered = jobs.map((job) => [job.id, job.progress.succeeded, !job.withdrawal]).join();
  useDidUpdate(
    () => void queryClient.invalidateQueries({ queryKey: [COMPARISONS_KEY] }),
    [delivered],
  );
  return (
    <MeasureContext value={(offer) => <SubmitSweepsButton {...offer} jobs={jobs} />}>
      <JobNotices jobs={jobs} />
      {children}
    </MeasureContext>
  );
}

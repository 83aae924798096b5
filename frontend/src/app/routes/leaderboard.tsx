import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { useOutletContext } from "react-router";
import type { Catalog } from "@/api/types";
import { Page } from "@/components/page";
import { useRecentJobs } from "@/features/jobs/api/list-jobs";
import { JobNotices } from "@/features/jobs/components/job-notices";
import { MeasureButton } from "@/features/jobs/components/measure-button";
import { LEADERBOARD_KEY } from "@/features/leaderboard/api/get-leaderboard";
import { LeaderboardView } from "@/features/leaderboard/components/leaderboard-view";

export function LeaderboardRoute() {
  const catalog = useOutletContext<Catalog>();
  const queryClient = useQueryClient();
  const jobs = useRecentJobs().data ?? [];
  const results = jobs.map((job) => `${job.id}:${job.progress.succeeded}`).join();
  useEffect(() => {
    if (results) void queryClient.invalidateQueries({ queryKey: [LEADERBOARD_KEY] });
  }, [queryClient, results]);
  return (
    <Page
      title="Leaderboard"
      lead="Each scheme enters with its best measured placement and curve for your goal. All else is held equal."
    >
      <JobNotices jobs={jobs} />
      <LeaderboardView
        catalog={catalog}
        measure={(sweep, label) => <MeasureButton sweep={sweep} label={label} jobs={jobs} />}
      />
    </Page>
  );
}

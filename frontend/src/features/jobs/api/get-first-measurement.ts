import { useQuery } from "@tanstack/react-query";
import { answerOf, client } from "@/api/client";
import type { Job } from "@/api/types";

export const useFirstMeasurement = ({ id, progress }: Job) =>
  useQuery({
    queryKey: ["job", id, "first measurement"],
    queryFn: () =>
      answerOf(client.GET("/api/v1/measurements", { params: { query: { job: id, limit: 1 } } })),
    select: (page) => page.items[0],
    enabled: progress.succeeded > 0,
  });

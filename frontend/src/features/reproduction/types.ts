import type { JsonResponse } from "@/api/types";

export type Reproduction = JsonResponse<"/api/v1/reproduction">;
export type JudgedPaper = Reproduction["papers"][number];
export type JudgedClaim = JudgedPaper["claims"][number];
export type Finding = JudgedClaim["checks"][number]["ours"];
export type OurFigure = NonNullable<Finding["above"]>;
export type PublishedTable = JsonResponse<"/api/v1/reproduction/tables">["tables"][number];

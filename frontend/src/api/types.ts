import type { ClientPathsWithMethod, MethodResponse } from "openapi-fetch";
import type { client } from "./client";
import type { components } from "./schema.gen";

type Schemas = components["schemas"];

/** The JSON response of a GET route, without its text formats. */
export type JsonResponse<Path extends ClientPathsWithMethod<typeof client, "get">> = Exclude<
  MethodResponse<typeof client, "get", Path>,
  string
>;

export type Catalog = Schemas["CatalogAnswer"];
export type FailedCell = Schemas["FailedCell"];
export type Family = Schemas["Family"];
export type Job = Schemas["Job"];
export type ListedTestbed = Schemas["TestbedNoise"];
export type Measurement = JsonResponse<"/api/v1/measurements">["items"][number];
export type Problem = Schemas["Problem"];
export type Properties = Schemas["Properties"];
export type Scheme = Schemas["Scheme"];
export type Sweep = Schemas["Sweep"];
export type Withdrawal = Schemas["Withdrawal"];
export type WorkloadField = Family["workload_fields"][number];

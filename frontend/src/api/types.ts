import type { MethodResponse } from "openapi-fetch";
import type { client } from "./client";
import type { components } from "./schema.gen";

type Schemas = components["schemas"];

export type Catalog = Schemas["CatalogAnswer"];
export type FailedCell = Schemas["FailedCell"];
export type Family = Schemas["Family"];
export type Job = Schemas["Job"];
export type Leaderboard = MethodResponse<typeof client, "get", "/api/v1/leaderboard">;
export type Problem = Schemas["Problem"];
export type Properties = Schemas["Properties"];
export type Row = Leaderboard["rows"][number];
export type Sweep = Schemas["Sweep"];

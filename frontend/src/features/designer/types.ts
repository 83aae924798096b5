import type { components } from "@/api/schema.gen";

type Schemas = components["schemas"];

export type Best = Schemas["BestPlacement"];
export type CostTableEstimates = Schemas["CurveEstimates"];
export type DescriptionEstimates = Schemas["DescriptionEstimates"];
export type Estimates = Schemas["Estimates"];
export type EstimateRequest = Schemas["EstimateRequest"];
export type Examples = Schemas["DesignerExamples"];
export type Fault = Schemas["Fault"];
export type Plan = Schemas["Plan"];
export type Pricing = Schemas["Pricing"];
export type Recommendation = Schemas["BestPlacements"];

/** Pasted text, or the bytes of a file, which only the server decodes. */
export interface CostTable {
  name: string;
  content: string | number[];
}

import type { AvailableConditions, ComparisonKind } from "@/api/comparisons";
import type { Family } from "@/api/types";
import type { ParameterForm } from "@/lib/url-parameters";

/** The state that a comparison's controls read and change. */
export interface ComparisonForm extends ParameterForm {
  kind: ComparisonKind;
  family: Family;
  offers?: AvailableConditions;
}

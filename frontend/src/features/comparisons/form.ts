import type { AvailableConditions, Comparison, ComparisonKind } from "@/api/comparisons";
import type { Family } from "@/api/types";
import type { ParameterForm } from "@/lib/url-parameters";

/** The state that a comparison's controls read and change. */
export interface ComparisonForm extends ParameterForm {
  kind: ComparisonKind;
  family: Family;
  offers?: AvailableConditions;
  /** Whether the answer in view is that of the URL, which is neither pending nor refused. */
  settled: boolean;
}

export interface FilterProps {
  form: ComparisonForm;
  /** Gives the value of each control that the URL leaves open. It may be of another kind. */
  answer: Comparison;
}

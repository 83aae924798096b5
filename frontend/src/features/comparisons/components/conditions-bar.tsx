import type { Comparison, Testbed } from "@/api/comparisons";
import { HeldEqual } from "@/components/held-equal";
import { conditionsOf } from "@/features/comparisons/parameters";
import { describeVariant, familyOf, hasPrecomputation, usePageCatalog } from "@/lib/catalog";
import { formatCount } from "@/lib/format-number";
import { formatFields } from "@/lib/format-text";
import { describeFilter } from "@/lib/properties";
import { describeProvenance } from "@/lib/testbeds";
import { describeWorkload } from "@/lib/workloads";

export function ConditionsBar({
  answer,
  testbed,
}: {
  answer: Comparison;
  testbed?: Testbed | null;
}) {
  const conditions = conditionsOf(answer);
  const { goal, uses, variant, properties = {} } = answer.question;
  const { negation, multi_authority, ...others } = properties;
  const equal = (field: "security" | "arithmetic" | "sharing") =>
    "layers" in answer
      ? field === "security"
      : !("b" in answer) || answer.b.conditions[field] === conditions[field];
  const goals = "y" in answer ? [goal, answer.y] : [goal];
  const family = familyOf(usePageCatalog(), conditions.family);
  const tablesNamed = family.operations.some(({ prepared_by }) =>
    goals.some(({ weights }) => weights?.[prepared_by ?? ""]),
  );
  const held = [
    describeWorkload(family, conditions.workload ?? {}),
    equal("security") && `curves with ${conditions.security} bits of security`,
    equal("arithmetic") && `${conditions.arithmetic} arithmetic`,
    equal("sharing") && conditions.sharing && `${conditions.sharing} sharing`,
    variant && describeVariant(family, variant),
    formatFields(others),
    negation && describeFilter("negation", negation),
    multi_authority !== undefined && describeFilter("multi_authority", multi_authority),
    hasPrecomputation(family) &&
      `precomputation ${uses ? `spread over ${formatCount(uses, "use")}` : tablesNamed ? "counted only where named" : "left out"}`,
    ...describeProvenance(conditions, testbed),
  ];
  return <HeldEqual held={held} />;
}

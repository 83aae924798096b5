import { Stack, Tabs } from "@mantine/core";
import { ParameterSelect } from "@/components/parameter-inputs";
import { useComparisonUrl } from "@/features/comparisons/use-comparison-url";
import { activeSchemes, usePageCatalog } from "@/lib/catalog";
import { goalOptions } from "./goal-picker";
import { HeadToHeadView } from "./head-to-head-view";
import { LayersResult } from "./layers-result";
import { LiveView } from "./live-view";
import { ScalingResult } from "./scaling-result";
import { TradeOffsResult } from "./trade-offs-result";

const ScalingView = () => <LiveView kind="scaling" result={ScalingResult} />;

function TradeOffsView() {
  return (
    <LiveView
      kind="trade-offs"
      result={TradeOffsResult}
      controls={(form, answer) =>
        answer &&
        (
          [
            ["x", "y", "Across"],
            ["y", "x", "Up"],
          ] as const
        ).map(([axis, other, label]) => (
          <ParameterSelect
            key={axis}
            form={form}
            label={label}
            name={axis}
            effectiveValue={answer[axis].id}
            options={goalOptions(form.family, answer[axis])}
            // Choosing the other axis's goal swaps the two.
            linkedChanges={(goal) => ({
              [other]: answer[goal === answer[other].id ? axis : other].id,
            })}
          />
        ))
      }
    />
  );
}

function LayersView() {
  const catalog = usePageCatalog();
  const { search, family } = useComparisonUrl();
  const schemes = activeSchemes(catalog, family.id);
  const scheme = search.get("of") ?? schemes[0]?.id ?? "";
  const options = schemes.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <LiveView
      kind="layers"
      result={LayersResult}
      more={{ scheme }}
      controls={(form, answer) => (
        <ParameterSelect
          form={form}
          label="Scheme"
          name="of"
          effectiveValue={answer?.question.schemes?.[0] ?? scheme}
          options={options}
        />
      )}
    />
  );
}

const VIEWS = [
  { id: "scaling", name: "Scaling", View: ScalingView },
  { id: "trade-offs", name: "Pareto", View: TradeOffsView },
  { id: "head-to-head", name: "Head to head", View: HeadToHeadView },
  { id: "layers", name: "Layers", View: LayersView },
];

export function CompareViews() {
  const { search, change } = useComparisonUrl();
  const { id, View } = VIEWS.find(({ id }) => id === search.get("view")) ?? VIEWS[0]!;
  return (
    <Tabs value={id} onChange={(view) => change({ view: view ?? "" })}>
      {/* In a wide window the tabs stand beside the page's title. */}
      <Tabs.List mt={{ md: -46 }} ml={{ md: 140 }}>
        {VIEWS.map(({ id, name }) => (
          <Tabs.Tab key={id} value={id} px={{ base: "xs", sm: "md" }}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={id} pt="xs">
        <Stack gap="sm">
          <View />
        </Stack>
      </Tabs.Panel>
    </Tabs>
  );
}

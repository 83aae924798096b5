import { Button, Group, Text } from "@mantine/core";
import { Link, useNavigate } from "react-router";
import type { Catalog, Family } from "@/api/types";
import { blankDraft, type Draft, draftFromSweep, readDraft } from "@/features/jobs/draft";
import { searchOf } from "@/features/jobs/saved-forms";

interface Props {
  catalog: Catalog;
  family: Family;
  draft: Draft;
}

/** Offers a family's preset sweeps and a fresh start. Going back undoes either. */
export function Presets({ catalog, family, draft }: Props) {
  const navigate = useNavigate();
  const presets = (family.presets ?? []).map((preset) => {
    const search = searchOf({ family: family.id, ...draftFromSweep(preset.sweep) });
    const chosen = searchOf(readDraft(search, catalog)) === searchOf(draft);
    return { ...preset, search, chosen };
  });
  return (
    <div role="group" aria-label="Presets">
      <Group gap={6}>
        {presets.length > 0 && (
          <Text size="sm" fw={700} mr={4}>
            Start from
          </Text>
        )}
        {presets.map(({ name, description, search, chosen }) => (
          <Button
            key={name}
            component={Link}
            to={search}
            variant={chosen ? "filled" : "default"}
            size="compact-sm"
            title={description}
            aria-current={chosen}
          >
            {name}
          </Button>
        ))}
        <Button
          variant="default"
          size="compact-sm"
          ml="auto"
          onClick={() => void navigate(searchOf(blankDraft(family, catalog)))}
        >
          Start afresh
        </Button>
      </Group>
      <Text size="xs" c="dimmed" mt={4}>
        {presets.find(({ chosen }) => chosen)?.description}
      </Text>
    </div>
  );
}

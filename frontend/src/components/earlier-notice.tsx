import { Alert, Group, Text } from "@mantine/core";
import { useContext } from "react";
import { changed, cleared, useChooser } from "@/lib/address";
import { type Gap, MeasureContext, sweepsOf } from "./measure";
import { Message } from "./message";
import { TextLink } from "./text-link";

/** While the address has one of these, renewed figures cannot take over. */
const PINS = ["testbed", "revision"];

interface Props {
  /** A snapshot from the first release has none of these. */
  of: { stale?: boolean; stale_reason?: string | null; renewing_sweep?: Gap };
  source: string;
  /** If it takes other sweeps than the answer's `renewing_sweep`. */
  renewal?: Gap;
}

/** Says that an answer's figures are earlier ones and, except in a snapshot, how to renew them. */
export function EarlierNotice({ of, source, renewal = of.renewing_sweep }: Props) {
  const live = useContext(MeasureContext) !== null;
  if (!of.stale) return null;
  return (
    <Alert role="note" aria-label="Earlier figures" color="yellow" py="xs">
      <Text size="sm" fw={600}>
        {of.stale_reason}
      </Text>
      {live &&
        (source === "measured" ? (
          <Renewal sweep={renewal} />
        ) : (
          <Message text="To renew them, measure again with `pairbench bench` and upload the results." />
        ))}
    </Alert>
  );
}

function Renewal({ sweep }: { sweep: Gap }) {
  const measure = useContext(MeasureContext);
  const { search, choose } = useChooser();
  const sweeps = sweepsOf(sweep);
  const pins = PINS.filter((name) => search.has(name));
  function unpin() {
    if (pins.length) choose(cleared(pins));
  }
  return (
    <Group gap="4px 10px" mt={4}>
      {pins.length ? (
        <span>
          This page's address names their {pins.join(" and ")}.{" "}
          <TextLink to={`?${changed(search, cleared(pins))}`}>Show the default figures</TextLink>
        </span>
      ) : (
        "They stay until current figures cover as much."
      )}
      {/* The job names no testbed, since theirs may be retired. */}
      {sweeps.length > 0 &&
        measure?.({ sweeps, label: "Measure again", skipMeasured: true, onSubmitted: unpin })}
    </Group>
  );
}

import { Button, Group } from "@mantine/core";
import type { Kind } from "@/api/comparisons";
import { ApiCall } from "@/components/api-call";
import { Downloads } from "@/components/downloads";
import { RefusedWrite } from "@/components/refused-write";
import { useCreateSnapshot } from "@/features/comparisons/api/create-snapshot";
import { withQuery } from "@/lib/address";

/** A live comparison's exports, its API call, and the way to cite it. */
export function Share({ kind, parameters }: { kind: Kind; parameters: URLSearchParams }) {
  const write = useCreateSnapshot();
  return (
    <>
      <Group justify="space-between" gap="xs">
        <Downloads path={`/${kind}`} parameters={parameters} name={kind} />
        <Button
          size="compact-sm"
          loading={write.isPending}
          onClick={() => write.mutate({ kind, parameters })}
        >
          Cite as a snapshot
        </Button>
      </Group>
      <ApiCall paths={[withQuery(`/${kind}`, parameters)]} />
      <RefusedWrite write={write} title="The snapshot was not made" />
    </>
  );
}

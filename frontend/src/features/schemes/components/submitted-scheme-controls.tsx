import { Button, Group, Paper, Stack, Text } from "@mantine/core";
import type { Family, Scheme } from "@/api/types";
import { TextLink } from "@/components/text-link";
import { WithdrawalControl } from "@/components/withdrawal-control";
import { WriteErrorDialog } from "@/components/write-error-dialog";
import { useRecentMeasurement } from "@/features/schemes/api/get-recent-measurement";
import { useSetListed } from "@/features/schemes/api/set-listed";
import { usePageCatalog } from "@/lib/catalog";
import { onSingleClick } from "@/lib/clicks";
import { leaderboardUrlFor } from "@/lib/links";

interface Props {
  family: Family;
  scheme: Scheme;
}

/** Shows whether a submitted scheme is listed or withdrawn, with the buttons that change that. */
export function SubmittedSchemeControls({ family, scheme }: Props) {
  return (
    <Paper role="group" aria-label="Where it takes part" withBorder p="sm">
      <Stack gap="xs">
        {!scheme.withdrawal && <Listing family={family} scheme={scheme} />}
        <WithdrawalControl kind="scheme" target={scheme.id} withdrawal={scheme.withdrawal} />
      </Stack>
    </Paper>
  );
}

function Listing({ family, scheme: { id, listed } }: Props) {
  const catalog = usePageCatalog();
  const write = useSetListed();
  const measurement = useRecentMeasurement(id, family.operations[0]!.id).data;
  return (
    <>
      <Text size="sm">
        <b>{listed ? "Listed." : "Not listed."}</b>{" "}
        {listed
          ? "It takes part in everyone's comparisons."
          : "It takes part only in comparisons that ask for it or its owner. An admin can list it for everyone."}{" "}
        {measurement === null && "It has no figures yet."}
        {measurement && (
          <TextLink to={leaderboardUrlFor(catalog, [measurement])}>
            See it on the leaderboard
          </TextLink>
        )}
      </Text>
      <Group>
        <Button
          variant="default"
          size="compact-sm"
          loading={write.isPending}
          onClick={onSingleClick(() => write.mutate({ scheme: id, listed: !listed }))}
        >
          {listed ? "Unlist" : "List"} this scheme
        </Button>
      </Group>
      <WriteErrorDialog
        write={write}
        title={`The scheme was not ${listed ? "unlisted" : "listed"}`}
      />
    </>
  );
}

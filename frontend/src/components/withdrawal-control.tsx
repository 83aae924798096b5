import { Button, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { type SyntheticEvent, useState } from "react";
import { useSetWithdrawn, type WithdrawalTarget } from "@/api/set-withdrawn";
import type { Withdrawal } from "@/api/types";
import { onSingleClick } from "@/lib/clicks";
import { useStoredDraft } from "@/lib/use-stored-draft";
import { describeWithdrawal } from "@/lib/withdrawals";
import { WriteErrorDialog } from "./write-error-dialog";

const MAX_REASON_LENGTH = 500;

const EFFECTS = {
  job: {
    Withdraw:
      "Its rounds will leave every figure, for everyone. A figure that has no other rounds will leave the comparisons. This takes an admin's token.",
    Restore: "Its rounds will count in their figures again. This takes an admin's token.",
    whileWithdrawn: "Its rounds are in no figure.",
  },
  upload: {
    Withdraw:
      "Its rounds will leave every figure. A figure that has no other rounds will leave the comparisons. This takes its submitter's token or an admin's.",
    Restore: "Its rounds will count in their figures again.",
    whileWithdrawn: "Its rounds are in no figure.",
  },
  scheme: {
    Withdraw:
      "This version will leave every comparison, and no new job will measure it. This takes its owner's token or an admin's.",
    Restore: "This version will take part in comparisons and jobs as it did before.",
    whileWithdrawn: "It is in no comparison.",
  },
};

type Action = "Withdraw" | "Restore";

interface Props extends WithdrawalTarget {
  /** The withdrawal in force, if any. */
  withdrawal: Withdrawal | null | undefined;
}

/** Withdraws a job, an upload or a scheme, says so while that holds, and restores it. */
export function WithdrawalControl({ kind, target, withdrawal }: Props) {
  const write = useSetWithdrawn();
  // The dialog keeps its own action, even if someone else changes the state meanwhile.
  const [pendingAction, setPendingAction] = useState<Action | null>(null);
  const [typed, setTyped] = useStoredDraft("withdrawal", { target: "", reason: "" });
  const reason = typed.target === target ? typed.reason : "";
  const availableAction = withdrawal ? "Restore" : "Withdraw";
  function confirm(event: SyntheticEvent) {
    event.preventDefault();
    setPendingAction(null);
    write.mutate({ kind, target, reason, withdrawn: pendingAction === "Withdraw" });
  }
  return (
    <Group gap="4px 10px">
      {withdrawal && (
        <Text role="status" aria-label="Withdrawal" size="sm" miw={0}>
          <b>Withdrawn</b> {describeWithdrawal(withdrawal)} {EFFECTS[kind].whileWithdrawn}
        </Text>
      )}
      <Button
        variant="default"
        size="compact-sm"
        loading={write.isPending}
        onClick={onSingleClick(() => setPendingAction(availableAction))}
      >
        {availableAction} this {kind}
      </Button>
      {pendingAction && (
        <Modal
          opened
          onClose={() => setPendingAction(null)}
          closeOnClickOutside={false}
          title={`${pendingAction} ${kind} ${target}?`}
          styles={{ title: { overflowWrap: "anywhere" } }}
        >
          <form onSubmit={confirm}>
            <Stack>
              <Text size="sm">{EFFECTS[kind][pendingAction]}</Text>
              {pendingAction === "Withdraw" && (
                <>
                  <Text size="sm">
                    Nothing is deleted, and it can be undone. Snapshots stay as they are.
                  </Text>
                  <TextInput
                    label="Reason (optional)"
                    description="Everyone who can read this server can see it."
                    maxLength={MAX_REASON_LENGTH}
                    value={reason}
                    onChange={(event) => setTyped({ target, reason: event.target.value })}
                    data-autofocus
                  />
                </>
              )}
              <Group justify="end">
                <Button variant="default" onClick={onSingleClick(() => setPendingAction(null))}>
                  Cancel
                </Button>
                <Button type="submit" onClick={onSingleClick()}>
                  {pendingAction}
                </Button>
              </Group>
            </Stack>
          </form>
        </Modal>
      )}
      <WriteErrorDialog
        write={write}
        title={`The ${kind} was not ${write.variables?.withdrawn ? "withdrawn" : "restored"}`}
      />
    </Group>
  );
}

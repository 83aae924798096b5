import { Affix, Notification } from "@mantine/core";
import { useServerIsBusy } from "@/api/retry-after";

/** Explains a wait that would otherwise look like a hang. */
export function BusyNotice() {
  if (!useServerIsBusy()) return null;
  return (
    <Affix position={{ bottom: 12, right: 12 }} ml={12}>
      <Notification role="status" color="yellow" withBorder withCloseButton={false}>
        The server is busy. This page will try again by itself.
      </Notification>
    </Affix>
  );
}

import { Alert, Button } from "@mantine/core";
import { Component, type ReactNode } from "react";
import { Message } from "@/components/message";

/** A page's script cannot be fetched once the server has stopped, or has been upgraded. */
export class PageGuard extends Component<{ children: ReactNode }> {
  state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  render() {
    if (!this.state.failed) return this.props.children;
    return (
      <Alert color="red" title="Cannot show this page">
        <Message text="Check that `pairbench up` is running, then reload." />
        <Button variant="default" display="block" mt="sm" onClick={() => location.reload()}>
          Reload
        </Button>
      </Alert>
    );
  }
}

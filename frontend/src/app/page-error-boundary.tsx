import { Alert, Button } from "@mantine/core";
import { Component, type ReactNode } from "react";
import { Message } from "@/components/message";

/** Offers a reload when a page fails, as when its script is gone after a server upgrade. */
export class PageErrorBoundary extends Component<{ children: ReactNode }> {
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

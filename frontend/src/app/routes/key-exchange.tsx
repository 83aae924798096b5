import { LiveResults } from "@/app/live-results";
import { Page } from "@/components/page";
import { ExchangeView } from "@/features/key-exchange/components/exchange-view";

export function KeyExchangeRoute() {
  return (
    <Page
      title="Key exchange"
      lead="A client gets a key with a server if its certified attributes satisfy a circuit. Which scheme does that best?"
    >
      <LiveResults>
        <ExchangeView />
      </LiveResults>
    </Page>
  );
}

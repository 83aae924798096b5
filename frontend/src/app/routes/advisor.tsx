import { LiveResults } from "@/app/live-results";
import { Page } from "@/components/page";
import { QueryResult } from "@/components/query-result";
import { useAdvisorGuide } from "@/features/advisor/api/get-guide";
import { Advisor } from "@/features/advisor/components/advisor";

export function AdvisorRoute() {
  const query = useAdvisorGuide();
  return (
    <Page title="Advisor" lead="Which broadcast encryption scheme fits my application?">
      <LiveResults>
        <QueryResult query={query} what="the scenarios">
          {(guide) => <Advisor guide={guide} />}
        </QueryResult>
      </LiveResults>
    </Page>
  );
}

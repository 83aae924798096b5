import { ApiCall } from "@/components/api-call";
import { Page } from "@/components/page";
import { TestbedList } from "@/features/testbeds/components/testbed-list";
import { TestbedVerdict } from "@/features/testbeds/components/testbed-verdict";
import { UploadList } from "@/features/testbeds/components/upload-list";
import { WorkerList } from "@/features/testbeds/components/worker-list";

export function TestbedsRoute() {
  return (
    <Page
      title="Testbeds and workers"
      lead="Where the figures come from, and how noisy it is there."
    >
      <TestbedVerdict />
      <TestbedList />
      <WorkerList />
      <UploadList />
      <ApiCall paths={["/testbeds", "/workers", "/uploads"]} />
    </Page>
  );
}

import { Badge, Group, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { useTestbeds } from "@/api/list-testbeds";
import type { ListedTestbed } from "@/api/types";
import { FactTable } from "@/components/fact-table";
import { Opener } from "@/components/opener";
import { QueryResult } from "@/components/query-result";
import { Section } from "@/components/section";
import { TextLink } from "@/components/text-link";
import { usePageCatalog } from "@/lib/catalog";
import { formatCount, formatPercent, formatTime } from "@/lib/format-number";
import { formatDateTime } from "@/lib/format-text";
import { testbedLeaderboardUrl } from "@/lib/links";
import { describeMachine, describeRetirement, describeSource, isRetired } from "@/lib/testbeds";

const liveFirst = (testbeds: ListedTestbed[]) =>
  [true, false].flatMap((live) => testbeds.filter((each) => each.live === live));

/** Tells apart testbeds with one CPU: by whose they are, and by when they came. */
function titleOf(testbed: ListedTestbed) {
  const machine = describeMachine(testbed);
  if (testbed.source === "shipped") return machine.replace(/^t/, "T");
  return `${machine}, first seen on ${formatDateTime(testbed.first_seen_at)}`;
}

export function TestbedList() {
  return (
    <Section
      title="Testbeds"
      lead="A testbed is a kind of machine with its toolchain. Times from two testbeds are never ranked together."
    >
      <QueryResult query={useTestbeds()} what="the testbeds">
        {(testbeds) =>
          testbeds.length ? (
            liveFirst(testbeds).map((testbed) => <TestbedCard key={testbed.id} testbed={testbed} />)
          ) : (
            <Paper withBorder p="xl" ta="center">
              A testbed appears here with its first job.{" "}
              <TextLink to="/jobs/new">Submit one</TextLink>
            </Paper>
          )
        }
      </QueryResult>
    </Section>
  );
}

function TestbedCard({ testbed }: { testbed: ListedTestbed }) {
  const catalog = usePageCatalog();
  const { id, submitter, measurement_count: count } = testbed;
  const shares = [
    ["Mean interval width", testbed.mean_interval_width, "As a share of the figure"],
    ["Noisy measurements", testbed.noisy_share, "A wide interval, or a busy machine"],
    ["Tolerance", testbed.tolerance, "Rows that differ by less share a rank"],
  ] as const;
  return (
    <Paper component="article" aria-label={`Testbed ${id}`} withBorder p="md">
      <Stack gap="sm">
        <Group gap="xs">
          <Title order={3} size="h5">
            {titleOf(testbed)}
          </Title>
          <Badge color={testbed.source === "measured" ? "gray" : "yellow"}>
            {describeSource(testbed)}
          </Badge>
          {testbed.live && <Badge color="teal">live</Badge>}
          {isRetired(testbed) && <Badge color="yellow">retired</Badge>}
          <Text size="sm" ml="auto">
            {formatCount(count, "measurement")}.{" "}
            {count > 0 && (
              <TextLink to={testbedLeaderboardUrl(catalog, id, submitter)}>
                See its leaderboard
              </TextLink>
            )}
          </Text>
        </Group>
        {isRetired(testbed) && (
          <Text size="sm">
            It has retired, because {describeRetirement(testbed)}. Its figures are earlier ones, and
            no job runs on it.
          </Text>
        )}
        {testbed.source === "shipped" && count > 0 && (
          <Text size="sm">
            Its figures came with pairbench. They answer a question until this server's own cover as
            much.
          </Text>
        )}
        <SimpleGrid component="dl" cols={{ base: 1, xs: 3 }} spacing="xs" m={0}>
          {shares.map(([name, share, meaning]) => (
            <div key={name}>
              <Text component="dt" size="sm">
                {name}
              </Text>
              <Text component="dd" size="xl" fw={700}>
                {typeof share === "number" ? formatPercent(share) : "not yet known"}
              </Text>
              <Text component="dd" size="xs" c="dimmed">
                {meaning}
              </Text>
            </div>
          ))}
        </SimpleGrid>
        <Opener id={id} label="Its hardware, toolchain and id">
          <FactTable
            label={`Description of testbed ${id}`}
            facts={{
              Id: id,
              "Core that measures": testbed.cpu_core,
              Caches: testbed.cpu_caches?.join(", "),
              "CPU features": testbed.cpu_features.join(" "),
              Compiler: testbed.compiler,
              Flags: testbed.flags,
              "Kernel of the tuned arithmetic": testbed.kernel,
              RELIC: testbed.relic_version,
              "RELIC digest": testbed.relic_digest,
              "Other libraries": testbed.libraries?.join(", "),
              "Package manifest": testbed.package_manifest,
              Yardstick: `Version ${testbed.yardstick_version}, ${formatTime(testbed.nominal_yardstick_ns)} at nominal speed`,
            }}
          />
        </Opener>
      </Stack>
    </Paper>
  );
}

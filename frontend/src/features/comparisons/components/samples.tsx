import { Badge, NativeSelect } from "@mantine/core";
import type { Provenance, Row } from "@/api/comparisons";
import { Facts } from "@/components/facts";
import { Loaded } from "@/components/loaded";
import { Measure } from "@/components/measure";
import { Plot } from "@/components/plot";
import { TextLink } from "@/components/text-link";
import { useMeasurement } from "@/features/comparisons/api/get-measurement";
import { distributionFigure } from "@/features/comparisons/figures/distribution";
import { useAddress } from "@/features/comparisons/use-address";
import { schemeColour, usePageCatalog } from "@/lib/catalog";
import { formatId, formatMoment } from "@/lib/format";
import { formatCount, formatInteger } from "@/lib/format-number";
import { describeWithdrawal } from "@/lib/withdrawals";

interface Props {
  row: Row;
  operations: { key: string; id: string; name: string }[];
}

/** One operation's samples, and where they came from. */
export function Samples({ row, operations }: Props) {
  const colour = schemeColour(usePageCatalog(), row.scheme);
  const { search, change } = useAddress();
  const wanted = [search.get("operation"), ...Object.keys(row.measurements ?? {})];
  const shown =
    wanted.flatMap((key) => operations.filter((each) => each.key === key))[0] ?? operations[0]!;
  return (
    <>
      <NativeSelect
        label="Samples and provenance of"
        maw={280}
        data={operations.map(({ key, name }) => ({ value: key, label: name }))}
        value={shown.key}
        onChange={({ target }) => change({ operation: target.value })}
      />
      <Loaded query={useMeasurement(shown.id)} what="the samples">
        {(measurement) => (
          <>
            {measurement.distribution && (
              <Plot
                figure={distributionFigure(measurement.distribution, colour)}
                label="Histogram of the samples"
                name="samples"
              />
            )}
            <Facts label="Provenance" facts={factsOf(measurement)} />
          </>
        )}
      </Loaded>
    </>
  );
}

function factsOf(measurement: Provenance) {
  const { testbed_description: testbed, distribution, origins, withdrawals, sweep } = measurement;
  return {
    Samples: distribution ? (
      <>
        {formatInteger(distribution.sample_count)} in{" "}
        {formatCount(measurement.round_count, "round")}
        {measurement.busy && ", corrected for a busy machine"}{" "}
        {measurement.current && <Measure sweep={sweep} label="Add rounds" />}
      </>
    ) : (
      "None is left: all its rounds are withdrawn, so it is in no comparison"
    ),
    From: origins.map(
      ({ job, upload, submitter, created_at, effort, round_count, release, withdrawn }) => (
        <div key={job ?? upload}>
          {job ? <TextLink to={`/jobs/${job}`}>Job {job}</TextLink> : `Upload ${upload}`} by{" "}
          {submitter}, {formatMoment(created_at)}: {formatCount(round_count, "round")}
          {effort && `, ${effort} effort`}
          {release && `, pairbench ${release}`}
          {withdrawn && (
            <Badge color="yellow" ml={4}>
              withdrawn
            </Badge>
          )}
        </div>
      ),
    ),
    Withdrawals:
      withdrawals.length > 0 &&
      withdrawals.map((each, place) => (
        <div key={place}>
          {formatId(each.kind)} {each.target} was withdrawn {describeWithdrawal(each)}
        </div>
      )),
    Testbed: `${testbed.cpu_model}; ${testbed.compiler} (${measurement.testbed})`,
    Revision: measurement.revision,
    Earlier: !measurement.current && "This server would not measure it in the same way now",
    "Scheme digest": measurement.scheme_digest,
    "Curve options": Object.entries(measurement.curve_options)
      .map((option) => option.join("="))
      .join(" "),
    Id: measurement.id,
  };
}

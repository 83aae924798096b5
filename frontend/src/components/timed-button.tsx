import "./timed-button.css";
import { Button, type ButtonProps } from "@mantine/core";
import { useIntersection, useMediaQuery } from "@mantine/hooks";
import { useId, useState } from "react";
import { type JobRequest, useJobsDuration } from "@/api/estimate-jobs";
import { onSingleClick } from "@/lib/clicks";
import { formatRoughDuration } from "@/lib/format-number";

interface Props extends ButtonProps {
  /** The jobs that a press submits. */
  requests: JobRequest[];
  /** For one of many buttons: asks for the time, and shows it, only on hover or focus. */
  onDemand?: boolean;
  onClick: () => void;
}

function describeDuration({ data, error }: ReturnType<typeof useJobsDuration>) {
  if (error) return error.permanent ? "would be refused" : "time unknown";
  return data === undefined ? "estimating…" : `about ${formatRoughDuration(data)}`;
}

/** A button that submits jobs, with how long they will take. Out of view, it asks for nothing. */
export function TimedButton({ requests, onDemand = false, onClick, ...button }: Props) {
  const id = useId();
  const { ref, entry } = useIntersection<HTMLSpanElement>();
  const touchScreen = useMediaQuery("(hover: none)", false, { getInitialValueInEffect: false });
  const asTooltip = onDemand && !touchScreen;
  const [approached, setApproached] = useState(false);
  const wanted = approached || (!asTooltip && Boolean(entry?.isIntersecting));
  const duration = useJobsDuration(requests, wanted && !button.disabled);
  return (
    <span
      ref={ref}
      className="timed-button"
      data-tooltip={asTooltip || undefined}
      onPointerEnter={() => setApproached(true)}
      onFocus={() => setApproached(true)}
      // Under an answer that is being replaced, the jobs are those of the question before.
      onClickCapture={(event) => {
        if (event.currentTarget.closest("[aria-busy=true]")) event.stopPropagation();
      }}
    >
      <Button {...button} aria-describedby={id} onClick={onSingleClick(onClick)} />
      <span id={id} className="duration">
        {(wanted || duration.isFetched) && !button.disabled && describeDuration(duration)}
      </span>
    </span>
  );
}

import type { OurFigure } from "@/features/reproduction/types";
import { formatInteger, formatInterval, formatTime } from "@/lib/format-number";

export const formatOurFigure = ({ value, unit }: OurFigure) =>
  unit === "bytes" ? `${formatInteger(value)}\u00a0bytes` : formatTime(value);

export const describeInterval = ({ interval, unit, noisy }: OurFigure) =>
  unit === "bytes" ? "exact" : `${formatInterval(interval)}${noisy ? ", noisy" : ""}`;

/**
 * Turns numbers into text. No other module does, and ESLint enforces that.
 * `tests/number_cases.json` holds this module and the server to the same output.
 */

/** One locale, so that a figure reads the same wherever it is copied to. */
export const LOCALE = "en-GB";
const NBSP = "\u00a0";
const SIGNIFICANT_DIGITS = 3;
// The limits of `toFixed`.
const MAX_DECIMALS = 100;
const FIRST_WITH_EXPONENT = 1e21;

/** Rounds as Python's `f"{value:.{decimals}f}"` does: an exact tie goes to the even digit. */
function toFixedHalfEven(value: number, decimals: number): string {
  if (Math.abs(value) >= FIRST_WITH_EXPONENT) return BigInt(value).toString();
  const text = value.toFixed(decimals);
  // A binary float lies exactly halfway only if it is an odd multiple of 2^-(decimals + 1).
  const isTie = Math.abs(value * 2 ** (decimals + 1)) % 2 === 1;
  // `toFixed` has rounded a tie away from zero, so an odd last digit is one too large.
  return isTie ? text.replace(/[13579]$/, (digit) => String(Number(digit) - 1)) : text;
}

/** Formats a measured value: at least three significant digits, no exponent and no separator. */
export function formatNumber(value: number): string {
  if (value === 0 || !Number.isFinite(value)) return String(value);
  // The exponent after rounding, so that 9.996 gives "10.0".
  const exponent = Number(value.toExponential(SIGNIFICANT_DIGITS - 1).split("e")[1]);
  const decimals = Math.max(SIGNIFICANT_DIGITS - 1 - exponent, 0);
  return toFixedHalfEven(value, Math.min(decimals, MAX_DECIMALS));
}

/** Formats a whole count or a size in bytes, with commas: "1,500". */
export const formatInteger = (value: number) =>
  Number(toFixedHalfEven(value, 0)).toLocaleString(LOCALE);

/** Formats a count with its noun: "1 cell", "1,500 cells". */
export const formatCount = (count: number, noun: string, plural = `${noun}s`) =>
  `${formatInteger(count)} ${formatInteger(count) === "1" ? noun : plural}`;

/** Formats a value quoted from a paper, without padding or rounding it to three digits. */
export const formatPublished = (value: number) => value.toLocaleString(LOCALE);

/** Converts to milliseconds, the unit of a scheme's times on every page. */
export const toMs = (ns: number) => ns / 1e6;

/** Formats a time in milliseconds, without the unit. */
export const formatMs = (ns: number) => formatNumber(toMs(ns));

/** Formats a time in microseconds, without the unit. */
export const formatMicroseconds = (ns: number) => formatNumber(ns / 1e3);

/** Formats a time in milliseconds, with the unit. */
export const formatTime = (ns: number) => `${formatMs(ns)}${NBSP}ms`;

/** Formats a confidence interval in milliseconds, without the unit: "1.20–1.35". */
export const formatInterval = (ns: number[]) => ns.map(formatMs).join("–");

/** Formats a fraction as a percentage, with at most one decimal below 10 % and none above. */
export function formatPercent(fraction: number): string {
  const percent = toFixedHalfEven(fraction * 100, fraction < 0.1 ? 1 : 0);
  return `${Number(percent)}${NBSP}%`;
}

/** Formats a factor for running text, with one decimal below 10 and none above: "28 times". */
export const formatTimes = (factor: number) =>
  `${Number(toFixedHalfEven(factor, factor < 10 ? 1 : 0))} times`;

/** Formats an estimated duration coarsely: "15 s", "12 min", "2.5 h". */
export function formatRoughDuration(seconds: number): string {
  if (seconds < 57.5) return `${Math.max(5, Math.round(seconds / 5) * 5)}${NBSP}s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)}${NBSP}min`;
  return `${Number((seconds / 3600).toPrecision(2))}${NBSP}h`;
}

/** Returns the invisible suffix that aligns the decimal point of `figure` with all of `column`. */
export function decimalPadding(figure: string, column: string[]): string {
  const fractionLength = (text: string) => /\.\d+$/.exec(text)?.[0].length ?? 0;
  const longest = Math.max(...column.map(fractionLength));
  return ".".padEnd(longest, "0").slice(fractionLength(figure), longest);
}

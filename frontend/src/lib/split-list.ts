/**
 * Splits the lists that people type. The server reads the items, so `10k` means the same in the
 * dashboard as in the command. `tests/number_cases.json` holds both to the same splitting.
 */

/** These always end an item. A bare comma or space may be inside a number. */
const SURE_SEPARATOR = /[;\t\r\n]|,\s/;
const SPACE = /(?<=[\d%km]) +(?=[\d.])/i;
/** No number starts with 0, so the comma of `1,024` cannot separate two. */
const LEADING_ZERO = /[, ]0\d/;
const GROUPED = /^[1-9]\d{0,2}(,\d{3})+$/;
/** Only below 100 million, since no field takes as much: `100,200,300` is a list. */
const MAYBE_GROUPED = /^([1-9]\d{0,2}[, ]\d{3}|[1-9]\d?([, ])\d{3}\2\d{3})$/;
/** Such as `0,5%` or `1,5k`. */
const MAYBE_DECIMAL = /^\d+,(\d+%|[1-9]\d*[km])$/i;

/** Splits a list of names at its commas. */
export const splitNames = (text = "") =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

const splitWords = (text: string) =>
  text
    .replaceAll(" %", "%")
    .split(SURE_SEPARATOR)
    .map((word) => word.trim().replace(/^[ ,]+|(?<![ ,])[ ,]+$/g, ""))
    .filter(Boolean);

const isAmbiguous = (word: string) =>
  !LEADING_ZERO.test(word) && (MAYBE_GROUPED.test(word) || MAYBE_DECIMAL.test(word));

function itemsOf(word: string) {
  if (LEADING_ZERO.test(word)) return [GROUPED.test(word) ? word.replaceAll(",", "") : word];
  if (!SPACE.test(word)) return splitNames(word);
  return word.includes(",") || isAmbiguous(word) ? [word] : word.split(SPACE);
}

/**
 * Splits a list at commas, semicolons and spaces, except inside `1,024` or `2 500`. Separators
 * alone stay one item, so that the server refuses them at their field.
 */
export function splitNumbers(text: string): string[] {
  const items = splitWords(text).flatMap(itemsOf);
  return items.length || !text.trim() ? items : [text];
}

/** Finds a word such as `2,500` or `2 500` that may be one number or a list, and spells it both ways. */
export function findAmbiguousComma(text: string) {
  const word = splitWords(text).find(isAmbiguous);
  if (!word) return undefined;
  const parts = word.split(/[, ]/);
  return {
    word,
    asOneNumber: parts.join(MAYBE_GROUPED.test(word) ? "" : "."),
    asList: parts.join(", "),
  };
}

/** Turns plain digits into a JSON number. Any other item goes to the server as text. */
export const toJsonValue = (item: string) => (/^(0|[1-9]\d*)$/.test(item) ? Number(item) : item);

/** Tells whether the text of a number input is empty or spells zero, as `0.0` and `0e3` do. */
export const isBlankOrZero = (text: string) => !/^[^e]*[1-9]/i.test(text);

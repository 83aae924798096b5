/**
 * Splits the lists that people type. The server reads the items, so `10k` means the same in the
 * dashboard as in the command. `tests/number_cases.json` holds both to the same splitting.
 */

/** Such as `2,500` or `1,000,000`. */
const WITH_THOUSANDS_COMMAS = /^[1-9]\d{0,2}(,\d{3})+$/;
/** Such as `0,5%` or `1,5k`. */
const WITH_DECIMAL_COMMA = /^\d+,(\d+%|[1-9]\d*[km])$/i;
/** A digit or a point, but no leading zero as in the `000` of `1 000`. */
const START_OF_NUMBER = /^(?!0\d)[\d.]/;

/** Splits a list of names at its commas. */
export const splitNames = (text = "") =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

/** Splits at spaces and semicolons. A comma between two digits stays inside its word. */
const splitWords = (text: string) =>
  text
    .replace(/\s+%/g, "%")
    .split(/,?[\s;]+|,$/)
    .filter(Boolean);

/** No number starts with 0, so `1,024` cannot be the list of 1 and 024. */
const isClearlyOneNumber = (word: string) =>
  WITH_THOUSANDS_COMMAS.test(word) && word.includes(",0");

/** Splits a list of numbers. Text that is no such list, like `1 000 000`, stays one item. */
export function splitNumbers(text: string): string[] {
  if (!text.trim()) return [];
  const items = splitWords(text).flatMap((word) =>
    isClearlyOneNumber(word) ? word.replaceAll(",", "") : word.split(","),
  );
  return items.length && items.every((item) => START_OF_NUMBER.test(item)) ? items : [text];
}

/** Finds a word such as `2,500` that may be one number or a list, and spells it both ways. */
export function findAmbiguousComma(text: string) {
  const word = splitWords(text).find(
    (each) =>
      WITH_DECIMAL_COMMA.test(each) ||
      (WITH_THOUSANDS_COMMAS.test(each) && !isClearlyOneNumber(each)),
  );
  if (!word) return undefined;
  return {
    word,
    asOneNumber: word.replaceAll(",", WITH_DECIMAL_COMMA.test(word) ? "." : ""),
    asList: word.replaceAll(",", ", "),
  };
}

/** Turns plain digits into a JSON number. Any other item goes to the server as text. */
export const toJsonValue = (item: string) => (/^(0|[1-9]\d*)$/.test(item) ? Number(item) : item);

/** Tells whether the text of a number input is empty or spells zero, as `0.0` and `0e3` do. */
export const isBlankOrZero = (text: string) => !/^[^e]*[1-9]/i.test(text);

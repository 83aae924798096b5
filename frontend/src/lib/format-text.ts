import { formatInteger, LOCALE } from "./format-number";

const dateTime = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });
const conjunction = new Intl.ListFormat(LOCALE);

export const formatDateTime = (iso: string) => dateTime.format(new Date(iso));

export const formatList = (items: string[]) => conjunction.format(items);

/** Turns an id into a label: `universe_size` gives "Universe size". */
export const formatId = (id: string) =>
  id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");

/** Lowers the first letter of a name, for its place inside a sentence. */
export const inSentence = (name: string) => name.charAt(0).toLowerCase() + name.slice(1);

/** Formats named values, as in "attributes: 100; gates: 1,000". */
export const formatFields = (fields: object) =>
  Object.entries(fields)
    .map(
      ([id, value]) =>
        `${id.replaceAll("_", " ")}: ${typeof value === "number" ? formatInteger(value) : [value].flat().join(", ")}`,
    )
    .join("; ");

/** Formats a placement's name and then the scheme's parameters: "OE, a=2/3". */
export const formatPlacement = (cell: { placement_name: string; parameters?: object }) =>
  [cell.placement_name, ...Object.entries(cell.parameters ?? {}).map((each) => each.join("="))]
    .filter(Boolean)
    .join(", ");

/** Escapes a label, since Plotly reads tags and entities in all of them. */
export const escapeForPlotly = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Cuts text to `length` characters, and marks a cut with an ellipsis. */
export const truncate = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** Quotes any text as one word for a POSIX shell. */
export const shellQuote = (text: string) =>
  /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** Returns the full URL of a path under `/api/v1`. */
export const apiUrl = (path: string) => `${location.origin}/api/v1${path}`;

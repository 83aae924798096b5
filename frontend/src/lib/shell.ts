/** One word for a POSIX shell, whatever the text holds. */
export const shellQuote = (text: string) =>
  /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** `path` follows `/api/v1`. */
export const apiUrl = (path: string) => `${location.origin}/api/v1${path}`;

const KEY = "pairbench-token";

export const TOKEN_HINT = "`pairbench up` prints it in its link, and keeps it in its data folder.";

// For a browser that refuses storage: the token then lasts until the page is closed.
let unstored: string | null = null;

export function getToken(): string | null {
  try {
    return unstored ?? localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Reads a token, given by itself or in its link. A header can carry only printable ASCII. */
export const readToken = (text: string) => text.replace(/^.*#token=/s, "").replace(/[^!-~]/g, "");

export function storeToken(token: string) {
  try {
    localStorage.setItem(KEY, token);
  } catch {
    unstored = token;
  }
}

/** Returns the token of the URL, if any, and removes it so that no copied link gives it away. */
export function takeTokenFromUrl(): string {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return "";
  history.replaceState(history.state, "", location.pathname + location.search);
  return readToken(token);
}

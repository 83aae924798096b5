const KEY = "pairbench-token";

export const WHERE_THE_TOKEN_IS =
  "`pairbench up` prints it in its link, and keeps it in its data folder.";

// For a browser that refuses storage: the token then lasts until the page is closed.
let unstored: string | null = null;

export function getToken(): string | null {
  try {
    return unstored ?? localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Takes a token, or the whole link that carries one. */
export function keepToken(text: string) {
  // A header cannot carry other characters, and a token has none.
  const token = text.replace(/^.*#token=/s, "").replace(/[^!-~]/g, "");
  try {
    localStorage.setItem(KEY, token);
  } catch {
    unstored = token;
  }
}

/** Out of the address, so that a copied link does not give the token away. */
export function takeTokenFromUrl() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return;
  if (token) keepToken(token);
  history.replaceState(history.state, "", location.pathname + location.search);
}

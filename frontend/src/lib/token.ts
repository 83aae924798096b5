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

/** Stores a token, given by itself or in the link that carries it. */
export function storeToken(text: string) {
  // A header cannot carry other characters, and a token has none.
  const token = text.replace(/^.*#token=/s, "").replace(/[^!-~]/g, "");
  try {
    localStorage.setItem(KEY, token);
  } catch {
    unstored = token;
  }
}

/** Moves the token from the URL into storage, so that a copied link does not give it away. */
export function takeTokenFromUrl() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return;
  if (token) storeToken(token);
  history.replaceState(history.state, "", location.pathname + location.search);
}

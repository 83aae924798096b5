import { expect, test } from "vitest";
import { getToken, storeToken, takeTokenFromUrl } from "./token";

test("the token is kept and leaves the address, and the view stays", () => {
  history.replaceState(null, "", "/?goal=OD#token=pb_abc");
  takeTokenFromUrl();
  expect(getToken()).toBe("pb_abc");
  expect(location.href).toBe(`${location.origin}/?goal=OD`);
});

test("a pasted link gives its token", () => {
  storeToken(" http://127.0.0.1:8000/#token=pb_x-1\n");
  expect(getToken()).toBe("pb_x-1");
});

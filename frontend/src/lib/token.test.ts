// @vitest-environment jsdom
import { expect, test } from "vitest";
import { readToken, takeTokenFromUrl } from "./token";

test("the token leaves the address, and the view stays", () => {
  history.replaceState(null, "", "/?goal=OD#token=pb_abc");
  expect(takeTokenFromUrl()).toBe("pb_abc");
  expect(location.href).toBe(`${location.origin}/?goal=OD`);
});

test("a pasted link gives its token", () => {
  expect(readToken(" http://127.0.0.1:8000/#token=pb_x-1\n")).toBe("pb_x-1");
});

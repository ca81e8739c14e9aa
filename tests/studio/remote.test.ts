import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { isRemote } from "../../src/cli/studio/remote.js";

test.each([
  ["C:\\game", "C:\\game\\hero.png", false],
  ["C:\\game", "D:\\art\\hero.png", false],
  ["C:\\game", "\\\\nas\\art\\hero.png", true],
  ["C:\\game", "//nas/art/hero.png", true],
  ["\\\\nas\\art\\game", "\\\\nas\\art\\game\\hero.png", false],
  ["\\\\nas\\art", "//NAS/art/hero.png", false],
  ["\\\\nas\\art\\game", "\\\\nas\\other\\hero.png", true],
  ["\\\\nas\\art\\game", "\\\\elsewhere\\art\\hero.png", true],
])("on Windows, from %s, %s is remote: %s", (home, location, expected) => {
  expect(isRemote(location, home, win32)).toBe(expected);
});

test("a URL is always remote", () => {
  expect(isRemote("https://example.test/hero.png", "/game", posix)).toBe(true);
});

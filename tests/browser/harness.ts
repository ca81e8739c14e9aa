import { afterAll, beforeAll, beforeEach } from "vitest";
import { findChromium } from "./find-chromium.js";
import { openPage } from "./open-page.js";

const ADVICE = "Install Chromium or Chrome (on Debian: apt install chromium), or set CHROME_PATH to one.";

/** The browser's path. Without one, the tests of the file are skipped, and listed. CI must have one. */
export function requireChromium() {
  const executable = findChromium();
  const skipped = [];
  beforeAll(() => {
    if (!executable && process.env.CI)
      throw new Error(`No browser was found, and CI must run these tests. ${ADVICE}`);
  });
  beforeEach(({ task, skip }) => {
    if (executable) return;
    skipped.push(`  ${task.file.name}: ${task.name}`);
    skip("no browser was found");
  });
  afterAll(() => {
    if (skipped.length > 0) {
      process.stderr.write(
        `\nNo browser was found, so these tests were skipped:\n${skipped.join("\n")}\n${ADVICE}\n`,
      );
    }
  });
  return executable;
}

/** Gives the tests of a file one page, as `openPage` describes. */
export function useBrowser(moduleUrl, makeFiles = () => ({})) {
  const executable = requireChromium();
  const browser = {};
  beforeAll(async () => {
    if (executable) Object.assign(browser, await openPage(executable, moduleUrl, await makeFiles()));
  }, 60_000);
  afterAll(() => browser.close?.(), 60_000);
  return browser;
}

import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { load } from "celwork/node";
import { parse } from "jsonc-parser";
import { afterAll, beforeEach } from "vitest";
import { bytesOf } from "../loading/support.js";
import { serveStudio } from "./serve.js";
import { answer, press, told, useStudio } from "./support.js";

/** One server on the folder "top/game", and one page, for all the tests of a file. Each starts in the gallery. */
export function useSharedFolder(...args) {
  const studio = useStudio();
  const top = realpathSync.native(mkdtempSync(join(tmpdir(), "celwork-studio-")));
  const at = (name = "") => join(top, "top/game", name);
  mkdirSync(at(), { recursive: true });
  const shared = {
    at,
    studio,
    server: undefined,
    page: undefined,
    write(files) {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(at(name)), { recursive: true });
        writeFileSync(at(name), bytesOf(content));
      }
    },
    /** Writes files, and opens one from the gallery. */
    async open(name, files = {}) {
      shared.write(files);
      await shared.page.evaluate(() => window.dispatchEvent(new Event("focus")));
      await press(shared.page, name);
      return shared.page;
    },
    /** Saves, and gives the JSON on disk. */
    async saved(name) {
      await shared.dismissNotices();
      await shared.page.keyboard.press("Control+S");
      await told(shared.page, `Saved ${name}`);
      return parse(readFileSync(at(name), "utf8"));
    },
    /** Saves imported art, and gives what then loads. */
    async loaded(art) {
      await shared.saved(`${art}.cel.json`);
      return (await load(at(art))).toJSON();
    },
    dismissNotices: () =>
      shared.page
        .getByRole("button", { name: "Dismiss" })
        .evaluateAll((all) => all.map((one) => one.click())),
  };
  beforeEach(async () => {
    shared.server ??= await serveStudio(join(top, "settings"), at(), ...args.map((arg) => arg(at)));
    shared.page ??= await studio.open(shared.server.url, undefined, { isKept: true });
    const { page } = shared;
    const isDirty = (await page.getByRole("heading", { name: "· unsaved" }).count()) > 0;
    await page.keyboard.press("Escape");
    await press(page, "Celwork Studio");
    if (isDirty) await answer(page, "Discard");
    await page.getByRole("heading", { name: "Examples" }).waitFor();
    await shared.dismissNotices();
  }, 60_000);
  afterAll(async () => {
    await shared.server?.stop();
    rmSync(top, { recursive: true });
  });
  return shared;
}

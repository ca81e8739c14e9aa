import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../docs/pages.js";
import { requireChromium } from "./harness.js";
import { launchChromium } from "./open-page.js";

const executable = requireChromium();

test("the site has the manual, the examples and the studio, and works from any folder of a server", async () => {
  const served = mkdtempSync(path.join(tmpdir(), "celwork-site-"));
  onTestFinished(() => rmSync(served, { recursive: true }));
  const site = path.join(served, "some/folder");
  execFileSync(process.execPath, ["--import", "tsx", "scripts/site/build-site.ts", site], { cwd: ROOT });

  const pages = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".html"),
  );
  const broken = pages.flatMap((name) =>
    [
      ...readFileSync(path.join(site, name), "utf8").matchAll(
        /<(?:a|img|link|script) [^>]*(?:href|src)="([^"#:]+)["#]/g,
      ),
    ]
      .filter(([, link]) => !existsSync(path.join(site, name, "..", link)))
      .map(([, link]) => `${name}: ${link}`),
  );
  expect(pages.length).toBeGreaterThan(40);
  expect(broken).toEqual([]);

  const server = await preview({
    configFile: false,
    appType: "mpa",
    logLevel: "silent",
    build: { outDir: served },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await launchChromium(executable);
  onTestFinished(() => Promise.all([browser.close(), server.close()]).then(() => undefined));
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("response", (response) => response.status() >= 400 && faults.push(response.url()));
  const home = `${server.resolvedUrls.local[0]}some/folder/`;
  const follow = (name) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
  await page.goto(home);
  await follow("Playing");
  await page.getByRole("heading", { name: "Detect hits" }).waitFor();
  await follow("Open the studio");
  await page.getByRole("button", { name: /fox/i }).first().click();
  await page.getByRole("region", { name: "Timeline" }).waitFor();
  await page.goto(home);
  await follow("Live examples");
  await page.getByRole("link", { name: /<cel-player>/ }).click();
  await page.waitForFunction(() =>
    [...document.querySelectorAll("cel-player")].every((tag) => tag.readyState === 4),
  );
  expect(faults).toEqual([]);
}, 180_000);

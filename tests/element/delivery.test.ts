import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { dotFiles } from "./files.js";

const inPackage = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const manifest = JSON.parse(readFileSync(inPackage("package.json"), "utf8"));

test("importing it on a server does no harm, in either build", () => {
  const code = `await import("celwork/element"); await import("${manifest.exports["./element"].module}"); console.log("fine")`;
  const options = { cwd: inPackage(""), encoding: "utf8" };
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", code], options)).toBe("fine\n");
});

test("a bundler keeps a bare import, and shares one engine with the app", async () => {
  const contents = 'import "celwork/element"; export { Stage } from "celwork";';
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: inPackage("") },
    bundle: true,
    format: "esm",
    write: false,
  });
  expect(outputFiles[0].text).toContain('customElements.define("cel-player"');
  expect(outputFiles[0].text.match(/a listener cannot start another update/g)).toHaveLength(1);
});

test("the tag and its events have types", () => {
  const file = inPackage("tests/element/user.ts");
  const source = `import "celwork/element";
    const player = document.createElement("cel-player");
    player.addEventListener("clipevent", ({ detail }) => detail.name.length + player.currentTime);
    player.addEventListener("click", ({ clientX }) => clientX);
    // @ts-expect-error
    player.duration = 1;`;
  const options = { strict: true, skipLibCheck: true, module: ts.ModuleKind.NodeNext, types: [] };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === file ? source : ts.sys.readFile(name));
  const faults = ts.getPreEmitDiagnostics(ts.createProgram([file], options, host));
  expect(faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "))).toEqual([]);
});

describe("from a script tag", () => {
  const browser = useBrowser(new URL("./page.ts", import.meta.url), dotFiles);

  test("it plays under a strict policy, fetches other formats on demand, and may be included twice", async () => {
    const { page } = browser;
    const script = manifest.unpkg.slice(1);
    const [scripts, errors] = [[], []];
    page.on("pageerror", (error) => errors.push(error));
    await page.route("**/dist/**", (route) => {
      const { pathname } = new URL(route.request().url());
      scripts.push(pathname);
      return route.fulfill({ path: inPackage(pathname.slice(1)) });
    });
    const body = `<!doctype html><cel-player src="/sized.json"></cel-player><script type="module" src="${script}?v=1"></script>`;
    const headers = { "content-type": "text/html", "content-security-policy": "default-src 'self'" };
    await page.route("**/plain.html", (route) => route.fulfill({ body, headers }));
    await page.goto(new URL("/plain.html", page.url()).href);
    const widthOf = (src) =>
      page.locator("cel-player").evaluate(async (player, src) => {
        player.src = src;
        await player.play();
        return player.offsetWidth;
      }, src);

    expect(await widthOf("/sized.json")).toBe(80);
    expect(scripts).toHaveLength(2);
    expect(await widthOf("/dots.gif")).toBe(4);
    expect(scripts).toHaveLength(3);
    await page.addScriptTag({ url: `${script}?v=2`, type: "module" });
    expect(errors).toEqual([]);
    expect(manifest.exports["./element"].default).toBe(manifest.unpkg);
  });
});

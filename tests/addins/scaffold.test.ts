import { exec } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import { describe, expect } from "vitest";
import { commanding, REGISTRY, test } from "./cli-support.js";

const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");

describe.concurrent("celwork addin new", () => {
  test("its command, its test and its types work at once", async ({ desk }) => {
    const made = await desk.celwork("addin new say-hi");
    expect(made).toMatchObject({ code: 0, stdout: expect.stringContaining("say-hi: registered") });
    expect(await desk.celwork("say-hi")).toEqual({ code: 0, stdout: "Hello, world!\n", stderr: "" });
    const tested = await desk.node(["--test", "--test-reporter=tap"], { cwd: "say-hi" });
    expect(tested).toMatchObject({ code: 0, stdout: expect.stringContaining("# pass 1") });
    // The one error shows that the types are found, and that the rest passes.
    desk.write("say-hi/wrong.js", desk.read("say-hi/index.js").replace("addCommand", "addCommandd"));
    const { stdout } = await desk.node([TSC], { cwd: "say-hi" });
    expect(stdout).toMatch(/^wrong\.js.*addCommandd/);
    expect(stdout).not.toMatch(/^(?!wrong\.js)\S/m);
  });

  test("npm install keeps the Celwork that wrote it, and neither fetches nor builds it", async ({ desk }) => {
    await desk.celwork("addin new hi --no-add");
    // Through a link, what follows would change the real package.
    expect(lstatSync(desk.at("hi/node_modules/celwork")).isDirectory()).toBe(true);
    const change = (file, fields) => desk.write(file, { ...JSON.parse(desk.read(file)), ...fields });
    const { celwork } = JSON.parse(desk.read("hi/package.json")).devDependencies;
    // No other package can be had without a network.
    change("hi/package.json", { devDependencies: { celwork } });
    change("hi/node_modules/celwork/package.json", { dependencies: {}, peerDependencies: {} });
    await promisify(exec)("npm install --offline --no-audit --cache ../cache", { cwd: desk.at("hi") });
    expect((await desk.node(["--test"], { cwd: "hi" })).code).toBe(0);
  });

  test("--dir and --no-add", async ({ desk }) => {
    expect((await desk.celwork("addin new hi --dir tools/greeter --no-add")).code).toBe(0);
    expect([JSON.parse(desk.read("tools/greeter/package.json")).name, desk.has(REGISTRY)]).toEqual([
      "hi",
      false,
    ]);
  });

  test("refuses a folder with files, and names that are taken or bad", async ({ desk }) => {
    desk.registered("one", ...commanding("chore"));
    desk.write("full/notes.txt", "mine");
    const before = readdirSync(desk.at(), { recursive: true });
    const reasons = { full: "not empty", render: "Celwork", chore: '"one"', "../up": "lower-case" };
    for (const [name, reason] of Object.entries(reasons)) {
      const result = await desk.celwork(`addin new ${name}`);
      expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(reason) });
    }
    expect(readdirSync(desk.at(), { recursive: true })).toEqual(before);
  });
});

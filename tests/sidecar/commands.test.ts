import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { Model } from "../gltf/support.js";
import { HIT, project, scratchFolder, sheetOf } from "./support.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

function celwork(cwd, line) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...line.split(" ")], {
    cwd,
    encoding: "utf8",
  });
  return { status, text: stderr + stdout };
}

test("check tells of a sidecar that is behind, and the sidecar command brings it up to date", () => {
  const hero = project({ attack: [1, 2] }, { clips: { attack: { frames: { 1: HIT } } } });
  const run = (line) => celwork(hero.folder, line).text;
  expect(run("check hero.aseprite")).toMatch(
    /does not remember the art's frames yet.*ok \(a sidecar\), with 1 warning/s,
  );
  expect(run("sidecar hero.aseprite")).toBe("hero.aseprite.cel.json: updated\n");
  hero.draw({ attack: [9, 1, 2] });
  expect(run("check hero.aseprite.cel.json")).toMatch(/have changed since/);
  expect(run("sidecar hero.aseprite.cel.json hero.aseprite")).toBe(
    'hero.aseprite.cel.json: updated\n  clips.attack.frames: "1" is now "2"\nhero.aseprite.cel.json: up to date\n',
  );
  expect(run("check hero.aseprite")).toBe("hero.aseprite: ok (a sidecar)\n");
}, 60_000);

test("--new starts one with the import options, which other commands then need not be given", async () => {
  const folder = scratchFolder();
  const run = (line) => celwork(folder, line);
  writeFileSync(join(folder, "a.png"), await sheetOf([1, 2, 3]));
  expect(run("sidecar a.png --new --cell 99x99").status).toBe(1);
  expect(run("sidecar a.png --cell 16x16").status).toBe(2);
  expect(existsSync(join(folder, "a.png.cel.json"))).toBe(false);
  expect(run("sidecar a.png --new --cell 16x16").status).toBe(0);
  expect(JSON.parse(run("info a.png --json").text)).toMatchObject({
    sidecar: "a.png.cel.json",
    clips: [{ frames: 3 }],
  });
  expect(JSON.parse(run("info a.png --json --no-sidecar").text).clips).toMatchObject([{ frames: 1 }]);

  const text = readFileSync(join(folder, "a.png.cel.json"), "utf8");
  expect(run("sidecar a.png --new").text).toMatch(/is there already/);
  for (const command of ["convert", "pack"]) {
    expect(run(`${command} a.png --no-sidecar -o a.png.cel.json --force`).text).toMatch(/this is a sidecar/);
  }
  expect(readFileSync(join(folder, "a.png.cel.json"), "utf8")).toBe(text);
}, 60_000);

test("compile applies one to baked sprites, whose model has its own", () => {
  const folder = scratchFolder();
  const write = (name, json) => writeFileSync(join(folder, "art", name), JSON.stringify(json));
  mkdirSync(join(folder, "art"));
  writeFileSync(join(folder, "art/arm.glb"), new Model().glb());
  write("arm.glb.cel.json", { sidecar: 1, sockets: { grip: { bone: "tip" } } });
  const settings = {
    model: "arm.glb",
    size: [16, 16],
    directions: 1,
    heading: 90,
    frames: 2,
    sockets: ["grip"],
  };
  write("arm.bake.json", { celwork: "bake", version: 1, ...settings });
  const typesAfterCompile = () => {
    expect(celwork(folder, "compile art -o out").text).not.toContain("error");
    return readFileSync(join(folder, "out/arm.d.ts"), "utf8");
  };
  expect(typesAfterCompile()).toContain("socket: 'grip'");
  write("arm.bake.json.cel.json", { sidecar: 1, clips: { slide: { frames: { 1: HIT } } } });
  expect(typesAfterCompile()).toContain("box: 'hit'");
  expect(readFileSync(join(folder, "art/arm.bake.json.cel.json"), "utf8")).toContain('"seen"');
}, 60_000);

test("faults are laid to the right file: a graph's to the sidecar, and the art's to the art", () => {
  const hero = project({ idle: [1] }, { machines: { m: { start: "b", states: { a: { clip: "idle" } } } } });
  const check = () => celwork(hero.folder, "check hero.aseprite.cel.json").text;
  expect(check()).toMatch(/^error: hero.aseprite.cel.json: line 5, column 7, machines.m.start: /m);
  writeFileSync(hero.art, readFileSync(hero.art).subarray(0, 100));
  expect(check()).toMatch(/^error: hero.aseprite: /m);
}, 60_000);

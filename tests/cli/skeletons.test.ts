import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Player } from "celwork";
import { load } from "celwork/node";
import { afterAll, expect, test } from "vitest";
import { PAGE } from "../formats/atlas-support.js";
import { bytesOf } from "../loading/support.js";
import { ATLAS, spine } from "../spine/support.js";

const fileAt = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const FOX = fileAt("examples/fox/fox.cel.json");
const folder = mkdtempSync(join(tmpdir(), "celwork-cli-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function celwork(command, line = "", file = FOX) {
  const words = [fileAt("dist/cli/main.js"), command, file, ...line.split(" ").filter(Boolean)];
  const {
    code = 0,
    stdout,
    stderr,
  } = await promisify(execFile)(process.execPath, words, { cwd: folder }).catch((failure) => failure);
  return { code, stdout, stderr };
}

test("sample gives the bones and the slots that a player shows, unrounded", async () => {
  const player = new Player(await load(FOX), { skin: ["arctic", "hat/crown"] });
  player.play("run", { startTime: 0 });
  player.update(130);
  const { bones, slots } = JSON.parse(JSON.stringify(player.showing));
  const { stdout } = await celwork("sample", "--clip run --at 130 --skin arctic --skin hat/crown --json");
  expect(JSON.parse(stdout)).toEqual([{ time: 130, clip: "run", layers: [], bones, slots }]);
  expect(slots.map(({ name }) => name)).toContain("hat");
  const text = (await celwork("sample")).stdout;
  expect(text).toMatch(/^0 +idle +root +1 0 0 1 0 0$/m);
  expect(text).toMatch(/^0 +idle +shadow +shadow +4 +-54\.\.54 +-10\.\.10$/m);
  expect(text).not.toMatch(/layer/);
});

test("info and check describe the skeleton", async () => {
  const { skeleton } = JSON.parse(readFileSync(FOX, "utf8"));
  const counts = `${skeleton.bones.length} bones, ${skeleton.slots.length} slots, 7 skins`;
  expect((await celwork("check")).stdout).toContain(`: ok (${counts}, `);
  const { stdout } = await celwork("info");
  expect(stdout).toContain(counts);
  expect(stdout).toMatch(/^walk +800 ms +loops$.*^jump +1160 ms +→ idle$.*^constraints: near-leg \(ik\)/ms);
  const json = JSON.parse((await celwork("info", "--json")).stdout).skeleton;
  expect(json.bones[2]).toEqual({ name: "hips", parent: "root" });
  expect(json.slots).toContainEqual({ name: "mouth", bone: "head", attachments: ["smile", "grin"] });
});

test("render and pack take skins, and convert keeps them", async () => {
  expect((await celwork("convert", "-o fox.celz")).code).toBe(0);
  const heightOf = async (line) =>
    Number(/×(\d+)/.exec((await celwork("render", `-o a.png ${line}`, "fox.celz")).stdout)[1]);
  expect((await heightOf("--skin hat/wizard")) - (await heightOf(""))).toBeGreaterThan(20);
  const packed = await celwork("pack", "-o sheet.cel.json --clip run --scale 0.25 --skin arctic");
  expect(packed).toEqual({
    code: 0,
    stdout: expect.stringContaining("sheet.png"),
    stderr: 'warning: sheet.cel.json: its state machines ("machines") are left out\n',
  });
});

test.each([
  ["sample", "--skin artic", FOX, /did you mean "arctic"/],
  ["render", "--skin arctic -o b.png", fileAt("examples/yard/hen.cel.json"), /needs a skeleton/],
  ["sample", "--skin arctic", fileAt("examples/knight/knight.glb"), /is a glTF model/],
])("%s %s is refused where it does not fit", async (command, line, file, reason) => {
  const { code, stderr } = await celwork(command, line, file);
  expect([code > 0, stderr]).toEqual([true, expect.stringMatching(reason)]);
});

test("--atlas is a path from the skeleton's folder, or else from the working one", async () => {
  const files = { "data/hero.json": spine("4.2.1"), "art/all.atlas": ATLAS, "art/page.png": PAGE };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytesOf(content));
  }
  for (const atlas of ["../art/all.atlas", "art/all.atlas"]) {
    expect(await celwork("check", `--atlas ${atlas}`, "data/hero.json")).toMatchObject({
      code: 0,
      stderr: "",
    });
  }
});

import { CelworkError, Player } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { writeBmp } from "../support/bmp-writer.js";
import { RICH } from "./rich-spec.js";
import { asepriteFrame, asepriteJson, loadJson, PATH } from "./support.js";

const TRIMMED = {
  filename: "b",
  rotated: true,
  spriteSourceSize: { x: 1, y: 2, w: 8, h: 8 },
  sourceSize: { w: 12, h: 12 },
};
const META = {
  size: { w: 64, h: 32 },
  frameTags: [{ name: "run", from: 0, to: 1, direction: "pingpong", repeat: "2" }],
  slices: [{ name: "hand", keys: [{ frame: 0, bounds: { x: 1, y: 1, w: 2, h: 2 }, pivot: { x: 1, y: 1 } }] }],
};
const FRAMES = [asepriteFrame(0), asepriteFrame(8, 0, TRIMMED)];

/** `undefined` deletes. The objects throw if they are turned into text or a number. */
const AWKWARD = [
  undefined,
  null,
  true,
  0,
  -1,
  1e-6,
  0.5,
  1e7,
  1e12,
  1e308,
  "",
  "walk",
  "constructor",
  [],
  [null],
  {},
  { toString: 1 },
  [{ toString: 1 }],
];

function pathsIn(value) {
  const members = typeof value === "object" ? Object.entries(value) : [];
  return members.flatMap(([key, member]) => [[key], ...pathsIn(member).map((path) => [key, ...path])]);
}

function edited(original, edits) {
  const copy = structuredClone(original);
  for (const [path, value] of edits) {
    const parent = path.slice(0, -1).reduce((part, key) => part?.[key], copy);
    if (Array.isArray(parent) && value === undefined) {
      parent.splice(Number(path.at(-1)), 1);
    } else if (typeof parent === "object" && parent !== null) {
      parent[path.at(-1)] = structuredClone(value);
    }
  }
  return copy;
}

/** Decodes several times faster than a PNG. */
const BMP = writeBmp({ rows: Array(32).fill(Array(64).fill(0x336699)), bits: 24 });
const renderer = new SoftwareRenderer();

async function loadAndPlay(json) {
  const data = await loadJson(json, { "sheet.png": BMP }).catch((error) => error);
  if (data instanceof Error) {
    expect(data, data.stack).toBeInstanceOf(CelworkError);
    for (const { file, reason } of data.faults) {
      expect(file).toBe(PATH);
      expect(reason).not.toMatch(/undefined|\[object|Invalid (type|key|value)/);
    }
    return "refused";
  }
  for (const name of json.clips?.map((clip) => clip.name) ?? [undefined]) {
    const player = new Player(data);
    player.on("event", () => {});
    player.play(name, { startTime: 0 });
    for (const time of [0, 35, 260, 1500]) {
      player.update(time);
      player.draw(renderer, { width: 32, height: 32 });
      const numbers = player.showing.layers.flatMap(({ alpha, matrix }) => [alpha, ...matrix]);
      expect(numbers.every(Number.isFinite)).toBe(true);
    }
  }
  return "played";
}

describe.each([
  ["a .cel.json", RICH],
  ["an Aseprite array", asepriteJson(FRAMES, META)],
  ["an Aseprite hash", asepriteJson({ "run 0": FRAMES[0], "run 1": FRAMES[1] }, META)],
])("%s ends in data that plays, or in a CelworkError", (_, original) => {
  const paths = pathsIn(original);

  test("untouched, it plays", async () => {
    expect(await loadAndPlay(original)).toBe("played");
  });

  test("with each part in turn deleted, or replaced by each awkward value", async () => {
    for (const edit of paths.flatMap((path) => AWKWARD.map((value) => [path, value]))) {
      await loadAndPlay(edited(original, [edit])).catch((cause) => {
        throw new Error(`${JSON.stringify(edit)}: ${cause.message}`, { cause });
      });
    }
  });

  test("with several parts replaced by any JSON", async () => {
    const ownParts = paths.map((path) => path.reduce((part, key) => part[key], original));
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(...AWKWARD),
      fc.constantFrom(...ownParts),
      fc.nat(40),
    );
    const edits = fc.array(fc.tuple(fc.constantFrom(...paths), values), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(edits, async (list) => void (await loadAndPlay(edited(original, list)))),
    );
  });
});

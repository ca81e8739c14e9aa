import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { AnimationData } from "celwork";
import { load, Player } from "celwork/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { character } from "../skeleton/character.js";
import { dataOf, frames, image, layerData } from "../support/data.js";
import { BLENDS, between, noise } from "../support/pictures.js";
import { observe } from "./observe.mjs";
import { artOf, compileAll } from "./support.js";

const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const pair = fc.tuple(between(-9, 20), between(-9, 20));
const duration = fc.integer({ min: 20, max: 600 });
const ease = fc.constantFrom("linear", "ease-in", "steps(3)", "back-out", "cubic-bezier(0.2, 2, 0.5, 1)");
const switches = {
  repeat: fc.integer({ min: 1, max: 3 }),
  direction: fc.constantFrom("normal", "reverse", "alternate", "alternate-reverse"),
  enabled: fc.constantFrom(true, true, false),
};
const keys = (value) =>
  fc.oneof(
    some({ values: fc.array(value, { minLength: 1, maxLength: 4 }), duration, ease, ...switches }, [
      "values",
      "duration",
    ]),
    fc.record({
      values: fc.tuple(value, value, value),
      times: fc.constant([0.2, 0.5, 0.9]),
      duration,
      ease: fc.tuple(ease, ease),
    }),
  );
const pace = { duration, ease, closed: fc.boolean(), jump: fc.boolean(), orient: fc.boolean(), ...switches };
const frameFields = {
  offset: pair,
  duration,
  event: fc.constantFrom("step", "hit"),
  keyed: fc.boolean(),
  sockets: fc.record({ hand: pair }),
  boxes: fc.record({ hurt: fc.tuple(between(0, 9), between(0, 9), between(1, 9), between(1, 9)) }),
};
const frame = fc.oneof(
  some({ image: fc.constantFrom("sheet", "keyed", "island"), ...frameFields }, ["image"]),
  some({ image: fc.constant("sheet"), rect: fc.constant([3, 2, 20, 16]), ...frameFields }, ["image", "rect"]),
  some({ sprite: fc.constantFrom("cw", "ccw", "clear"), ...frameFields }, ["sprite"]),
);
const layer = some(
  {
    frames: fc.array(frame, { minLength: 1, maxLength: 3 }),
    blend: fc.constantFrom(...BLENDS, "normal", "normal", "normal", "add", "add"),
    origin: pair,
    delay: duration,
    onStop: fc.constantFrom("hold", "freeze", "hide"),
    playlist: some(switches),
    cells: fc.oneof(
      some(
        {
          width: fc.constant(5),
          height: fc.constant(7),
          first: fc.nat(2),
          count: fc.constant(3),
          duration,
          ...switches,
        },
        ["width", "height", "count"],
      ),
      fc.constant({ width: 6, height: 6, order: [2, 0, 1], duration: 300 }),
    ),
    fade: keys(between(0, 1)),
    rotate: keys(between(-90, 90)),
    scale: keys(between(0.3, 2)),
    path: fc.oneof(
      some({ points: fc.array(pair, { minLength: 1, maxLength: 4 }), ...pace }, ["points", "duration"]),
      some({ svg: fc.constant("M0 0 C10 -9 20 9 30 0 L30 9"), ...pace }, ["svg", "duration"]),
    ),
  },
  ["frames"],
);
const layers = fc.array(layer, { minLength: 1, maxLength: 3 });

function randomData([first, second, seed]) {
  const marked = { frames: [{ image: "sheet", sockets: { hand: [1, 2] }, boxes: { hurt: [0, 0, 2, 2] } }] };
  const isLand = (x, y) => x > 4 && x < 14 && y > 6 && y < 12;
  return new AnimationData(
    {
      celwork: 1,
      anchor: [2, 3],
      images: {
        sheet: "a.png",
        keyed: { src: "a.png", colorKey: "#ff00ff", filter: "nearest" },
        island: "b.png",
      },
      sprites: {
        cw: {
          image: "sheet",
          rect: [1, 1, 9, 12],
          rotated: "cw",
          size: [20, 16],
          trim: [3, 2],
          pivot: [4, 4],
        },
        ccw: { image: "keyed", rect: [8, 0, 15, 18], rotated: "ccw" },
        clear: { image: "island", rect: [15, 0, 17, 16] },
      },
      clips: [
        { name: "east", aliases: ["go"], heading: 0, layers: first, events: [{ at: 0, name: "start" }] },
        { name: "south", aliases: ["go"], heading: 90, layers: second },
        { name: "still", layers: [marked], duration: 300, next: "go" },
      ],
    },
    {
      "a.png": noise(32, 20, seed),
      "b.png": image(32, 16, (x, y) => [x * 8, 200, y * 9, isLand(x, y) ? 255 : 0]),
    },
  );
}

test("compiled art shows, sounds and hits exactly as its source does", async () => {
  const sources = fc.sample(fc.tuple(layers, layers, fc.nat()), 60).map(randomData);
  const art = await artOf(sources);
  const names = { clips: ["east", "go", "still"], sockets: ["hand"], boxes: ["hurt"] };
  for (const [index, source] of sources.entries()) {
    expect(observe(await load(art[index]), names), JSON.stringify(source)).toEqual(observe(source, names));
  }
});

test("each kind of art brings all the code that it needs, into a process that has no other", async () => {
  const sheet = noise(24, 24, 1);
  const one = (fields) => [layerData(fields, sheet), { clips: ["a"] }];
  const boxed = [{ image: "sheet", boxes: { hit: [0, 0, 9, 9] } }, { image: "sheet" }];
  const parented = [
    { name: "arm", frames: frames(1), origin: [5, 5], rotate: { values: [30] } },
    { parent: "arm", frames: frames(2), origin: [9, 0] },
  ];
  const springy = character(
    (spec) =>
      Object.assign(spec.skeleton.constraints.at(-1), { mix: 1 }) &&
      delete spec.skeleton.skins[1].constraints,
  );
  const stiff = character((spec) => {
    spec.skeleton.constraints.pop();
    delete spec.skeleton.skins[1].constraints;
    for (const { timeline } of spec.clips) delete timeline?.constraints?.sway;
  });
  const bones = { clips: ["wave", "bow"], sockets: ["tip"], boxes: ["hurt"] };
  const kinds = {
    plain: one({ frames: frames(3) }),
    cells: one({ cells: { width: 8, height: 8, duration: 500 } }),
    curve: one({ fade: { values: [1, 0], duration: 700, ease: "ease-in" } }),
    turn: one({ rotate: { values: [0, 90], duration: 700 } }),
    path: one({ path: { svg: "M0 0 Q20 0 20 20", duration: 900, ease: "ease-out" } }),
    jumps: one({ path: { svg: "M0 0 L20 0 L9 9", duration: 900, jump: true } }),
    keyed: one({ keyed: true }),
    ...Object.fromEntries(BLENDS.map((blend) => [blend, one({ blend })])),
    boxes: [layerData({ frames: boxed }, sheet), { clips: ["a"], boxes: ["hit"] }],
    parents: [dataOf({ celwork: 2, clips: [{ name: "a", layers: parented }] }, sheet), { clips: ["a"] }],
    stiff: [stiff, bones],
    springy: [springy, bones],
  };
  const folder = await compileAll(
    Object.fromEntries(Object.entries(kinds).map(([name, [data]]) => [name, data])),
  );
  for (const [name, [data, names]] of Object.entries(kinds)) {
    const program = `
      import { load } from "celwork/runtime";
      import { observe } from "./tests/runtime/observe.mjs";
      import art from ${JSON.stringify(pathToFileURL(join(folder, `${name}.js`)))};
      console.log(JSON.stringify(observe(await load(art), ${JSON.stringify(names)})));`;
    const printed = execFileSync(process.execPath, ["--input-type=module", "-e", program]);
    expect(JSON.parse(printed), name).toEqual(observe(data, names));
  }
});

test("a compiled skeleton wears skins, borrows pictures, takes layers and aims as its source does", async () => {
  const armoury = new AnimationData(
    { celwork: 1, images: { axe: "a.png" }, clips: [] },
    { "a.png": noise(9, 9, 2) },
  );
  const art = await artOf({ hero: character(), armoury });
  const dressed = (data, from) => {
    const player = new Player(data, { skin: "fancy" });
    player.override("hand", { attachment: "axe", from });
    player.addLayer({ mode: "additive" }).play("bow", { startTime: 0 });
    player.addLookAt({ bone: "head", target: { x: 90, y: 0 } });
    player.play("wave", { startTime: 0 });
    player.update(400);
    return player.showing;
  };
  expect(dressed(await load(art.hero), await load(art.armoury))).toEqual(dressed(character(), armoury));
});

test("the tables are of this version of the package", async () => {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  const { hero } = await artOf({ hero: layerData({}) });
  expect(hero.version.split("/")[0]).toBe(version);
});

import { load, save } from "celwork/node";
import { load as loadInPage } from "celwork/web";
import { expect, test, vi } from "vitest";
import { draw, lettersOf, libgdx, PAGE, TRIMMED } from "../formats/atlas-support.js";
import { withFetchOf } from "../fuzz/platform.js";
import { seedOf } from "../fuzz/seeds/seed.js";
import { bytesOf, failureOf, folderWith, toSharp } from "../loading/support.js";
import { expectNear } from "../skeleton/figures.js";
import { image, pixelAt } from "../support/data.js";
import { ATLAS, animated, everything, FIRE, open, spine, TRIANGLE } from "./support.js";

const HERO = spine("4.2.1");
const OTHER = ATLAS.replace("hero", "villain");

test.each(["hero-pro.atlas", "hero.atlas", "hero-pma.atlas", "hero.atlas.txt", "shared.atlas"])(
  "the atlas %s is found",
  async (name) => {
    const path = folderWith({ "hero-pro.json": HERO, "a.atlas": OTHER, [name]: ATLAS, "page.png": PAGE });
    expect((await load(path("hero-pro.json"))).warnings).toEqual([]);
  },
);

test("a page finds the atlas by a likely name, or among dropped files", async () => {
  const beside = {
    "hero-pro.atlas": bytesOf("<!doctype html><html>"),
    "hero-pma.atlas": bytesOf(ATLAS),
    "page.png": PAGE,
  };
  const served = await withFetchOf(seedOf("hero-pro.json", HERO, beside), () =>
    loadInPage("memory://art/hero-pro.json", { cache: false }),
  );
  const files = Object.entries({ "all.atlas": ATLAS, "hero.json": HERO, "page.png": PAGE });
  const dropped = await loadInPage(files.map(([name, content]) => new File([bytesOf(content)], name)));
  expect([served.format, dropped.format]).toEqual(["spine", "spine"]);
});

test("an atlas elsewhere can be named, and only the pages and regions that show are kept", async () => {
  const atlas = `unused.png\nfilter:Linear,Linear\nother\nbounds:0,0,1,1\n\n${ATLAS}`;
  const path = folderWith({ "spine/hero.json": HERO, "art/all.atlas": atlas, "art/page.png": PAGE });
  expect((await failureOf(load(path("spine/hero.json")))).message).toMatch(/no atlas.*"hero.atlas".*--atlas/);
  const { images, sprites } = (await load(path("spine/hero.json"), { atlas: "../art/all.atlas" })).toJSON();
  expect([Object.keys(images), Object.keys(sprites)]).toEqual([["page"], ["hero"]]);
});

test("a missing page is not replaced by another of the atlas's own name", async () => {
  const atlas = `hero.png\nfilter:Linear,Linear\nother\nbounds:0,0,1,1\n\n${ATLAS.replace("page", "hero_2")}`;
  const error = await failureOf(open(HERO, { "hero.atlas": atlas, "hero.png": PAGE }));
  expect(error.message).toMatch(/hero\.atlas: line 6.*hero_2\.png/);
});

test("an atlas that is only a pointer is named", async () => {
  const error = await failureOf(open(HERO, { "hero.atlas": "version https://git-lfs.github.com/spec/v1" }));
  expect(error.message).toMatch(/hero\.atlas: this is a Git LFS pointer/);
});

test("without an atlas, loose images serve", async () => {
  const file = {
    ...spine("4.2.1", {}, { path: "a/b", width: 10, height: 3 }),
    skeleton: { spine: "4.2.1", images: "./parts" },
  };
  const data = await open(file, { "parts/a/b.png": PAGE });
  expect(lettersOf(data, "setup", { width: 10, height: 1, x: 5, y: 1.5 })).toEqual(["abcdacffed"]);
});

test.each([
  [0, false],
  [5, 90],
  [7, 180],
  [3, 270],
])("a trimmed region at %i, turned by %s, shows upright as a picture and as a mesh", async (x, rotate) => {
  const mesh = {
    type: "mesh",
    uvs: [0, 0, 1, 0, 1, 1, 0, 1],
    triangles: [0, 1, 2, 2, 3, 0],
    vertices: [0, 0, 6, 0, 6, -5, 0, -5],
  };
  for (const attachment of [{ x: 3, y: -2.5, width: 6, height: 5 }, mesh]) {
    const data = await open(spine("4.2.1", {}, attachment), { "hero.atlas": libgdx(x, rotate) });
    expect(lettersOf(data, "setup")).toEqual(TRIMMED);
  }
});

test.each([
  ["4.2.1", "pma:true\n", 100, 200],
  ["4.2.1", "", 100, 100],
  ["3.8.9", "", 100, 200],
  ["3.8.9", "", 200, 200],
])("%s %j: a red of %i at half alpha is %i, also once saved", async (version, field, stored, red) => {
  const page = await toSharp(image(10, 3, () => [stored, 0, 0, 128]))
    .png()
    .toBuffer();
  const path = folderWith({
    "hero.json": spine(version),
    "hero.atlas": ATLAS.replace("hero", `${field}hero`),
    "page.png": page,
  });
  const data = await load(path("hero.json"));
  await save(data, path("out/hero.cel.json"));
  for (const each of [data, await load(path("out/hero.cel.json"))]) {
    expectNear(pixelAt(draw(each, "setup", { x: 1.5, y: 1 }), 1, 1), [red, 0, 0, 128], 2);
  }
});

const withBones = (...bones) => spine("4.2.1", { bones });
const withMesh = (fields) => spine("4.2.1", {}, { ...TRIANGLE, ...fields });
const withKeys = (go, attachment = undefined) => animated("4.2.1", go, {}, attachment);
const ofHero = (hero) => ({ attachments: { default: { hand: { hero } } } });
const HAND = "skins[0].attachments.hand.hero";

test.each([
  [spine("3.7.94"), "skeleton.spine", /"3.7.94".*3.8 to 4.3.*export/],
  [spine("4.10.0"), "skeleton.spine", /3.8 to 4.3/],
  [withBones({ name: "root", parent: "arm" }, { name: "arm", parent: "root" }), "bones[0].parent", /cycle/],
  [withBones({ name: "root" }, { name: "arm", parent: "roo" }), "bones[1].parent", /did you mean "root"/],
  [withBones({ name: "arm" }, { name: "arm" }), "bones[1].name", /another bone/],
  [withBones({ name: "arm", x: "NaN" }), "bones[0].x", /must be a number/],
  [withBones(...Array(10_001).fill({})), "bones", /limit/],
  [withMesh({ triangles: [0, 1, 3] }), `${HAND}.triangles`, /no vertex 3/],
  [withMesh({ vertices: [1, 2, 0, 0, 1] }), `${HAND}.vertices`, /no bone 2/],
  [withMesh({ vertices: [9e6, 0, 0, 0, 1] }), `${HAND}.vertices`, /3 vertices/],
  [withMesh({ path: "ghost" }), HAND, /slot "hand" shows "ghost".*"hero.atlas"/],
  [spine("4.2.1", {}, { type: "linkedmesh", parent: "hero" }), `${HAND}.parent`, /no mesh "hero"/],
  [spine("4.2.1", {}, { sequence: { count: 1e9 } }), `${HAND}.sequence.count`, /whole number/],
  [withKeys({ bones: { leg: {} } }), "animations.go.bones.leg", /no bone "leg"/],
  [
    withKeys({ bones: { arm: { rotate: [{ time: 2 }, { time: 1 }] } } }),
    "animations.go.bones.arm.rotate[1].time",
    /before/,
  ],
  [
    withKeys({ drawOrder: [{ offsets: [{ slot: "hand", offset: 1 }] }] }),
    "animations.go.drawOrder[0].offsets[0].offset",
    /0 to 0/,
  ],
  [
    withKeys(ofHero({ deform: [{ offset: 5, vertices: [1, 1] }] }), TRIANGLE),
    "animations.go.attachments.default.hand.hero.deform[0]",
    /7.*6/,
  ],
  [
    withKeys(ofHero({ sequence: [{ mode: "loop", delay: 1e-9 }, { time: 99 }] }), FIRE),
    "animations.go.attachments.default.hand.hero.sequence[0]",
    /more than/,
  ],
  ["\x01\x02hashes\x0c4.3.39-beta\0\0", undefined, /\.skel.*as JSON/],
])("bad input %# is refused at its place", async (content, place, reason) => {
  expect(await failureOf(open(content))).toMatchObject({ place, message: expect.stringMatching(reason) });
});

test("what is not played is named", async () => {
  const file = everything("4.3.1");
  file.constraints.push({ type: "slider", name: "smile", animation: "go" });
  Object.assign(file.constraints[1], { clamp: true, properties: { x: { to: { rotate: {} } } } });
  file.animations.go.bones.goal.wobble = [{}];
  file.skins[0].attachments.hand.hit.vertexCount = 0;
  const { warnings } = await open(file);
  for (const named of [
    /sliders.*"smile"/,
    /constraints\[1\]\.clamp/,
    /x does not drive "rotate"/,
    /goal\.wobble/,
    /hit.*left out/,
  ]) {
    expect(warnings).toContainEqual(expect.stringMatching(named));
  }
  expect(warnings).toHaveLength(5);
});

test("other JSON with a skeleton is not taken for Spine's", async () => {
  const atlas = {
    skeleton: { spine: { bones: 3 } },
    frames: { a: { frame: { x: 0, y: 0, w: 1, h: 1 } } },
    meta: { image: "page.png" },
  };
  expect((await open(atlas)).format).not.toBe("spine");
});

test("on a server, a shared atlas is found by its folder's name, and else the message says to name it", async () => {
  const served = (atlas) => {
    const files = { "hero.json": bytesOf(HERO), [atlas]: bytesOf(ATLAS), "page.png": PAGE };
    const fetch = vi.spyOn(globalThis, "fetch").mockImplementation(async (url) => {
      const bytes = files[decodeURIComponent(String(url)).split("/").at(-1)];
      return new Response(bytes, { status: bytes ? 200 : 404 });
    });
    return loadInPage("http://127.0.0.1/my%20cast/hero.json", { cache: false }).finally(() =>
      fetch.mockRestore(),
    );
  };
  expect((await served("my cast.atlas")).format).toBe("spine");
  expect((await served("textures.atlas")).format).toBe("spine");
  expect((await failureOf(served("all.atlas"))).message).toMatch(
    /server has no "hero.atlas".*option "atlas"/,
  );
});

test("an editor's project is named, with how to export", async () => {
  const path = folderWith({ "hero.spine": new Uint8Array([0xed, 0x5d, 7, 0, 1, 200]) });
  expect((await failureOf(load(path("hero.spine")))).message).toMatch(/project.*export it from Spine/);
});

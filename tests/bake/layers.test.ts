import path from "node:path";
import { loadRig, render } from "celwork/node";
import { describe, expect, test } from "vitest";
import { folder, readPng } from "../pack/support.js";
import { pixelAt } from "../support/data.js";
import { differences, pictureOf } from "../support/pictures.js";
import {
  BLUE,
  baked,
  colorsIn,
  contentsOf,
  drawnIn,
  example,
  expectNear,
  FRONT,
  GREEN,
  gem,
  HEADINGS,
  paint,
  patchOf,
  project,
  quad,
  RED,
  range,
  rigOf,
  staged,
  still,
  WHITE,
} from "./support.js";

const knight = await loadRig(example("knight.glb"));
const attach = { "handslot.r": await loadRig(example("sword.glb")) };
const layersOf = ({ data }) => data.toJSON().clips[0].layers.map(({ name }) => name);

/** The picture with some layers switched. */
function shown(result, switches, ...moment) {
  const { stage, player } = staged(result, ...moment);
  for (const [layer, visible] of Object.entries(switches)) player.override(layer, { visible });
  stage.update(moment[1] ?? 0);
  return pictureOf(stage);
}

/** The greatest difference in a channel, weighted by alpha, between two pictures whose anchors are laid together. */
function gapBetween([first, one], [second, other], counts = (_pixel) => true) {
  const premultiplied = (image, { anchor }) =>
    new Map(
      drawnIn(image).map(({ x, y, color }) => [
        `${x - anchor[0]},${y - anchor[1]}`,
        color.map((value, at) => (at < 3 ? (value * color[3]) / 255 : value)),
      ]),
    );
  const [ours, theirs] = [premultiplied(first, one), premultiplied(second, other)];
  expect(ours.size).toBeGreaterThan(20);
  const gaps = [...ours.keys(), ...theirs.keys()]
    .filter((place) => counts(theirs.get(place)))
    .flatMap((place) =>
      range(4).map((at) => Math.abs((ours.get(place)?.[at] ?? 0) - (theirs.get(place)?.[at] ?? 0))),
    );
  return gaps.reduce((most, gap) => Math.max(most, gap));
}

describe("equipment", () => {
  test.each([
    [{ look: "pixel" }, 0],
    [{ look: "pixel", colors: 0, outline: 2 }, 0],
    [{ look: "smooth" }, 3],
    [{ look: "smooth", outline: 1.5 }, 3],
  ])("with %j is on as if attached, and off as if absent, from every heading", async (look, tolerance) => {
    const options = { ...look, clips: ["attack"], frames: 3, pixelsPerUnit: 22 };
    const layered = await baked(knight, { ...options, equipment: { sword: { attach } } });
    const armed = await baked(knight, { ...options, attach });
    const bare = await baked(knight, options);
    expect(layersOf(layered)).toEqual(["body", "sword"]);
    for (const moment of HEADINGS.flatMap((heading) => [0, 500].map((time) => ["attack", time, heading]))) {
      const [on, attached] = [layered, armed].map((result) => [result.picture(...moment), result]);
      expect(gapBetween(on, attached, (pixel) => pixel?.[3] === 255)).toBeLessThanOrEqual(tolerance);
      // A layer cannot change the colour of a soft edge without adding to its alpha.
      expect(gapBetween(on, attached)).toBeLessThanOrEqual(tolerance && 64);
      const off = shown(layered, { sword: false }, ...moment);
      if (look.look === "pixel" && look.colors !== 0) {
        // The sword has a say in the palette, so only the shapes can be compared.
        expect(drawnIn(off).length).toBe(drawnIn(bare.picture(...moment)).length);
      } else {
        expect(gapBetween([off, layered], [bare.picture(...moment), bare])).toBeLessThanOrEqual(tolerance);
      }
    }
  });

  /** Three bars that cross like the sides of a knot, so that no order of whole layers is right, round a gem. */
  const bar = (from, to, color, bone) => ({
    bone,
    positions: [from, to, [to[0], to[1] + 0.6, to[2]], [from[0], from[1] + 0.6, from[2]]].flat(),
    indices: [0, 1, 2, 0, 2, 3],
    material: paint(color, { doubleSided: true }),
  });
  const knot = rigOf(
    [
      gem([0, 1.5, 0], 0.8, paint(WHITE)),
      bar([-2, 0, -1], [2, 2.5, 1], RED, 1),
      bar([-2, 2.5, -0.9], [2, 0.1, 1.3], GREEN, 2),
      bar([-2, 1.2, 1.1], [2, 1.2, -1.2], BLUE, 3),
    ],
    { bones: ["root", "red", "green", "blue"].map((name) => ({ name })) },
  );
  const NAMES = ["red", "green", "blue"];
  const pieces = Object.fromEntries(NAMES.map((name) => [name, { nodes: [name] }]));
  const KNOT = { supersample: 1, pixelsPerUnit: 10, heading: 7 };

  test.each(range(8))("choice %d of three pieces that cross is drawn as their depths say", async (choice) => {
    const layered = await baked(knot, { ...KNOT, equipment: pieces });
    const switches = Object.fromEntries(NAMES.map((name, at) => [name, Boolean(choice & (1 << at))]));
    const whole = await baked(knot, { ...KNOT, hide: NAMES.filter((name) => !switches[name]) });
    expect(layered.data.toJSON().clips.some(({ layers }) => layers.some(({ parent }) => parent))).toBe(true);
    for (const heading of HEADINGS) {
      const moment = ["rest", 0, heading + 7];
      expect(
        gapBetween([shown(layered, switches, ...moment), layered], [whole.picture(...moment), whole]),
      ).toBe(0);
    }
  });

  test("that is not visible shows once it is switched on, with all of its layers", async () => {
    const equipment = Object.fromEntries(NAMES.map((name) => [name, { nodes: [name], visible: false }]));
    const [off, on] = [
      await baked(knot, { ...KNOT, equipment }),
      await baked(knot, { ...KNOT, equipment: pieces }),
    ];
    for (const heading of HEADINGS) {
      const moment = ["rest", 0, heading];
      expect(drawnIn(off.picture(...moment)).every(({ color }) => color.join() === WHITE.join())).toBe(true);
      expect(shown(off, { red: true, green: true, blue: true }, ...moment)).toEqual(on.picture(...moment));
    }
  });

  test("takes a tint in all of its layers", async () => {
    const layered = await baked(knot, { ...KNOT, equipment: pieces });
    for (const heading of HEADINGS) {
      const { stage, player } = staged(layered, "rest", 0, heading + 7);
      for (const name of NAMES) player.override(name, { tint: "#000000" });
      stage.update(0);
      expect([...colorsIn(pictureOf(stage))].filter((color) => color !== WHITE.join())).toEqual([
        "0,0,0,255",
      ]);
    }
  });

  test("shows the heavier clip's picture in a crossfade, though the clips differ in their layers", async () => {
    const layered = await baked(knot, { ...KNOT, equipment: pieces });
    const { clips } = layered.data.toJSON();
    expect(
      new Set(
        clips.map(({ layers }) =>
          layers
            .map(({ name }) => name)
            .sort()
            .join(),
        ),
      ).size,
    ).toBeGreaterThan(1);
    for (const from of clips) {
      for (const to of clips) {
        const { stage, player } = staged(layered, from.name);
        player.play(to.name, { crossfade: 100 });
        for (const [time, heavier] of [
          [30, from],
          [70, to],
        ]) {
          stage.update(time);
          expect(differences(pictureOf(stage), layered.picture(heavier.name))).toEqual([]);
        }
      }
    }
  });

  test("keeps its outline where it passes in front of another piece, and leaves none when it is off", async () => {
    const rig = rigOf([
      quad([-3, 0, -2, 1], paint(WHITE)),
      quad([-1, 0, 1, 2], paint(BLUE), { name: "shield" }),
      quad([-0.2, 0.5, 0.2, 3, 1], paint(RED), { name: "sword" }),
    ]);
    const equipment = { sword: { meshes: ["sword"] }, shield: { meshes: [1] } };
    const result = await still(rig, { look: "pixel", outlineColor: "#00ff00", equipment });
    const row = (image) =>
      [-0.35, -0.25, -0.15].map((x) => pixelAt(image, ...project(result, [x, 1, 0]).map(Math.floor)));
    expect(row(result.image)).toEqual([BLUE, GREEN, RED]);
    expect(row(shown(result, { sword: false }))).toEqual([BLUE, BLUE, BLUE]);
  });

  test("that is translucent lets another piece show through", async () => {
    const glass = quad([-1, 0, 1, 2, 2], paint([255, 0, 0, 128], { alphaMode: "blend" }));
    const rig = rigOf([quad([-1, 0, 1, 2], paint(WHITE)), quad([-1, 0, 1, 2, 1], paint(BLUE)), glass]);
    const { at } = await still(rig, { equipment: { glass: { meshes: [2] }, cloth: { meshes: [1] } } });
    expect([at(0, 1)[0] > 100, at(0, 1)[1] < 80, at(0, 1)[2] > 100]).toEqual([true, true, true]);
  });

  test("has normals where it has colours, and the same bytes for any number of workers", async () => {
    const options = {
      look: "pixel",
      frames: 2,
      size: [40, 40],
      normals: true,
      shadow: "cast",
      equipment: { sword: { attach } },
    };
    const [one, three] = [await baked(knight, options), await baked(knight, { ...options, workers: 3 })];
    expect(contentsOf(path.dirname(three.file))).toEqual(contentsOf(path.dirname(one.file)));
    const alphas = async (file) =>
      drawnIn(await readPng(file))
        .map(({ x, y, color }) => [x, y, color[3]].join())
        .join();
    expect(await alphas(one.files[1])).toBe(await alphas(one.files[0]));
  });

  test.each([
    ["hero.json", "pixi"],
    ["hero.json", "phaser"],
    ["hero.json", "aseprite"],
    ["hero.xml", "actions"],
  ])("in %s for %s is a clip for each layer, and they stack to the same picture", async (name, format) => {
    const options = {
      look: "pixel",
      clips: ["walk"],
      frames: 2,
      directions: 2,
      size: [40, 40],
      shadow: true,
      equipment: { sword: { attach } },
    };
    const [own, other] = [await baked(knight, options), await baked(knight, { ...options, format }, name)];
    const NAMED = { shadow: "walk_0_shadow", body: "walk_0", sword: "walk_0_sword" };
    for (const [layer, clip] of Object.entries(NAMED)) {
      const alone = Object.fromEntries(Object.keys(NAMED).map((each) => [each, each === layer]));
      // An action sheet has no pivot.
      const placed = format === "actions" ? { ...other, anchor: [0, 0] } : other;
      expect(gapBetween([shown(placed, {}, clip, 600), own], [shown(own, alone, "walk", 600, 0), own])).toBe(
        0,
      );
    }
    expect(other.warnings.join()).not.toContain("among themselves");
  });

  test("in a format without layers says which pieces cannot be sorted", async () => {
    const { warnings } = await baked(knot, { ...KNOT, equipment: pieces }, "hero.json");
    expect(warnings.join()).toMatch(
      /cannot sort pieces of equipment among themselves.*"red" in front of "green"/,
    );
  });

  test.each([
    [{ body: { nodes: ["red"] } }, /other than "body" and "shadow", not "body"/],
    [{ "a/b": { nodes: ["red"] } }, /without "\/"/],
    [{ hat: { nodes: ["rde"] } }, /no node "rde" \(did you mean "red"/],
    [{ hat: { node: ["red"] } }, /the option "node" is unknown/],
    [{ hat: {} }, /the equipment "hat" has nothing to draw/],
    [{ hat: { nodes: ["red"] }, cap: { nodes: ["red"] } }, /"hat" has nothing to draw: .* another piece/],
    [{ hat: { attach: { root: "hat.glb" } } }, /must be a RigData/],
    [{ hat: null }, /the equipment "hat" must be an object/],
    [["red"], /equipment must be an object/],
    [Object.fromEntries(range(65).map((at) => [`p${at}`, {}])), /at most 64 pieces/],
  ])("a bad piece is refused: %#", async (equipment, message) => {
    await expect(baked(knot, { equipment })).rejects.toThrow(message);
  });
});

describe("only", () => {
  const rig = rigOf(
    [RED, GREEN, BLUE].map((color, bone) => quad([bone, 0, bone + 1, 1], paint(color), { bone })),
    { bones: [{ name: "trunk" }, { name: "arm", parent: 0 }, { name: "hand", parent: 1 }] },
  );
  const areas = async (options) => {
    const { image } = await still(rig, options);
    return [RED, GREEN, BLUE].map((color) => patchOf(image, color).area);
  };

  test("keeps a node and all below it, less what is hidden", async () => {
    expect(await areas({ only: ["arm"] })).toEqual([0, 100, 100]);
    expect(await areas({ only: ["arm"], hide: ["hand"] })).toEqual([0, 100, 0]);
    expect(await areas({ only: ["hand"], equipment: { arm: { meshes: [1] } } })).toEqual([0, 100, 100]);
    await expect(areas({ only: ["leg"] })).rejects.toThrow('no node "leg"');
  });
});

describe("a shadow", () => {
  /** A gem that moves 3 to the right, and rises. */
  const tracks = [{ bone: 0, property: "translation", times: [0, 1000], values: [0, 0, 0, 3, 2, 0] }];
  const rig = rigOf([gem([0, 1, 0], 1, paint(RED))], { clips: [{ name: "leap", tracks }] });
  const OPTIONS = { directions: 1, heading: 90, pixelsPerUnit: 20, frames: 2, once: ["leap"] };
  const shadowOf = (result, time) => shown(result, { body: false }, "leap", time);

  test("is a layer beneath the body, and changes nothing of that", async () => {
    const [plain, shaded] = [await baked(rig, OPTIONS), await baked(rig, { ...OPTIONS, shadow: true })];
    expect(layersOf(shaded)).toEqual(["shadow", "body"]);
    expect(gapBetween([shown(shaded, { shadow: false }), shaded], [plain.picture(), plain])).toBe(0);
  });

  test("as a blob stays on the ground under the body, and is as flat as the ground", async () => {
    const result = await baked(rig, { ...OPTIONS, shadow: "blob" });
    for (const [time, x] of [
      [0, 0],
      [1000, 3],
    ]) {
      const image = shadowOf(result, time);
      expectNear(patchOf(image).center, project(result, [x, 0, 0], 90, 30), 0.2);
      const spanOf = (axis) => new Set(drawnIn(image).map((pixel) => pixel[axis])).size;
      expectNear([spanOf("y") / spanOf("x")], [0.5], 0.06);
    }
  });

  test("that is cast lies where the light takes the body, with its area", async () => {
    // From above, this light comes from the left at 45°.
    const result = await baked(rig, {
      ...OPTIONS,
      view: "top-down",
      light: [-45, 0],
      shadow: "cast",
      shadowColor: "#000",
    });
    for (const [time, x] of [
      [0, 1],
      [1000, 6],
    ]) {
      const { center, area } = patchOf(shadowOf(result, time));
      expectNear(center, project(result, [x, 0, 0], 90, 90), 0.2);
      expectNear([area], [2 * 20 ** 2], 8);
    }
  });

  test.each([
    [0, 0],
    [0, -90],
    [90, 0],
  ])("shows from the side, uncropped, under a light at %d, %d", async (...light) => {
    const result = await baked(rig, { ...FRONT, pixelsPerUnit: undefined, light, shadow: "cast" });
    const pixels = drawnIn(shadowOf(result, 0));
    expect(pixels.length).toBeGreaterThan(20);
    expect(pixels.filter(({ x, y }) => Math.min(x, y, 127 - x, 127 - y) === 0)).toEqual([]);
  });

  test("is in a render too", async () => {
    const file = path.join(folder(), "leap.png");
    await render(rig, file, { shadow: true, shadowColor: "#0000ff", size: [64, 64] });
    expect(patchOf(await readPng(file), BLUE).area).toBeGreaterThan(20);
  });

  test("of an unknown kind is refused", async () => {
    await expect(baked(rig, { shadow: "drop" })).rejects.toThrow('the shadow "drop" is unknown');
  });
});

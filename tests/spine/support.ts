// Small Spine files for the tests.
import { Player } from "celwork";
import { PAGE } from "../formats/atlas-support.js";
import { bytesOf, loadJson } from "../loading/support.js";

/** "hero" is 3×2, and the three of "fire" are one pixel each. */
export const ATLAS = `page.png\nsize:10,3\nfilter:Nearest,Nearest\nhero\nbounds:0,0,3,2\n${[1, 2, 3]
  .map((index) => `fire0${index}\nbounds:${index - 1},0,1,1\n`)
  .join("")}`;

/** A root and the bone "arm", whose slot "hand" shows `attachment`. */
export function spine(version, more = {}, attachment = { width: 3, height: 2 }) {
  return {
    skeleton: { spine: version },
    bones: [{ name: "root" }, { name: "arm", parent: "root", length: 10 }],
    slots: [{ name: "hand", bone: "arm", attachment: "hero" }],
    skins: [{ name: "default", attachments: { hand: { hero: attachment } } }],
    ...more,
  };
}

/** The same, with the one animation "go". */
export function animated(version, go, more = {}, attachment = undefined) {
  return spine(version, { animations: { go }, ...more }, attachment);
}

export function open(content, files = { "hero.atlas": ATLAS }, options = {}) {
  const beside = Object.entries(files).map(([name, each]) => [name, bytesOf(each)]);
  return loadJson(content, { "page.png": PAGE, ...Object.fromEntries(beside) }, options);
}

export function shownAt(data, time = 0, skin = undefined) {
  const player = new Player(data);
  if (skin) player.skin = skin;
  player.play(undefined, { startTime: 0 });
  player.update(time);
  return player.showing;
}

export const TRIANGLE = {
  type: "mesh",
  uvs: [0, 0, 1, 0, 0, 1],
  triangles: [0, 1, 2],
  vertices: [0, 0, 6, 0, 0, -4],
};
export const FIRE = { path: "fire", sequence: { count: 3, digits: 2 }, width: 1, height: 1 };

/** Every kind of part and of key, as a version writes them. */
export function everything(version) {
  const [isOld, isNew] = [version < "4", version >= "4.3"];
  const ease = (...ends) =>
    isOld ? { curve: 0.3, c3: 0.7 } : { curve: ends.flatMap(([from, to]) => [0.3, from, 0.7, to]) };
  const straight = (name) => [name, { to: { [name]: { max: 100 } } }];
  const constraints = {
    ik: [{ name: "reach", bones: ["arm", "wrist"], target: "goal", softness: 2, bendPositive: false }],
    transform: [
      {
        name: "reach",
        bones: ["tail"],
        x: 2,
        rotation: 10,
        ...(isNew
          ? { source: "wrist", properties: Object.fromEntries(["rotate", "x", "y"].map(straight)) }
          : {
              target: "wrist",
              order: 1,
              ...(isOld ? { scaleMix: 0, shearMix: 0 } : { mixScaleX: 0, mixShearY: 0 }),
            }),
      },
    ],
    path: [
      {
        name: "ride",
        bones: ["cart"],
        rotateMode: "chain",
        ...(isNew ? { slot: "rail" } : { target: "rail", order: 2 }),
      },
    ],
  };
  const deform = [{ ...ease([0, 1]) }, { time: 1, offset: 1, vertices: [2, 3] }];
  const tint = [
    { light: "ffffffff", dark: "000000", curve: "stepped" },
    { time: 0.5, light: "ff000080", dark: "004000" },
  ];
  const listed = Object.entries(constraints).flatMap(([type, list]) =>
    list.map((each) => ({ type, ...each })),
  );
  return {
    skeleton: { spine: version, hash: "abc", images: "./images/" },
    bones: [
      { name: "root" },
      { name: "arm", parent: "root", length: 10, rotation: 20, shearY: 5 },
      {
        name: "wrist",
        parent: "arm",
        x: 10,
        length: 8,
        [version < "4.2" ? "transform" : "inherit"]: "noScale",
      },
      { name: "goal", parent: "root", x: 9, y: 7 },
      { name: "tail", parent: "root", skin: true },
      { name: "cart", parent: "root", length: 3 },
    ],
    slots: [
      { name: "hand", bone: "wrist", attachment: "hero", dark: "000000" },
      { name: "mask", bone: "root", attachment: "mask" },
      { name: "skin", bone: "arm", attachment: "hero", blend: "additive" },
      { name: "rail", bone: "root", attachment: "rail" },
    ],
    ...(isNew ? { constraints: listed } : constraints),
    skins: [
      {
        name: "default",
        attachments: {
          hand: {
            hero: { x: 1, y: 2, rotation: 30, width: 6, height: 4 },
            tip: { type: "point", x: 8 },
            hit: { type: "boundingbox", vertexCount: 3, vertices: [0, 0, 4, 0, 0, 4] },
          },
          mask: {
            mask: { type: "clipping", end: "skin", vertexCount: 3, vertices: [-9, -9, 30, -9, -9, 30] },
          },
          skin: {
            hero: { ...TRIANGLE, vertices: [1, 1, 0, 0, 1, 2, 1, 9, 1, 0.5, 5, 0, 1, 0.5, 1, 4, 0, 3, 1] },
          },
          rail: {
            rail: {
              type: "path",
              lengths: [20, 40],
              vertexCount: 6,
              vertices: [-5, 0, 0, 0, 5, 0, 15, 9, 20, 9, 25, 9],
            },
          },
        },
      },
      {
        name: "red",
        bones: ["tail"],
        attachments: { skin: { hero: { type: "linkedmesh", parent: "hero", color: "ff0000ff" } } },
      },
    ],
    events: { step: { int: 2 } },
    animations: {
      go: {
        bones: {
          goal: { translate: [{ ...ease([0, 4], [0, -3]) }, { time: 1, x: 4, y: -3 }] },
          root: { rotate: [{ ...ease([0, 40]) }, { time: 1, [isOld ? "angle" : "value"]: 40 }] },
        },
        slots: { hand: { [isOld ? "twoColor" : "rgba2"]: tint, attachment: [{ time: 0.9, name: "hit" }] } },
        ik: { reach: [{ bendPositive: false }, { time: 1, mix: 0.5 }] },
        transform: {
          reach: [
            {
              [isOld ? "translateMix" : "mixX"]: 0.5,
              ...(isOld ? { scaleMix: 0, shearMix: 0 } : isNew ? {} : { mixScaleX: 0, mixShearY: 0 }),
            },
          ],
        },
        path: { ride: { position: [{}, { time: 1, [isOld ? "position" : "value"]: 1 }] } },
        ...(version < "4.1"
          ? { deform: { default: { skin: { hero: deform } } } }
          : { attachments: { default: { skin: { hero: { deform } } } } }),
        drawOrder: [{ time: 0.5, offsets: [{ slot: "hand", offset: 2 }] }],
        events: [{ time: 0.25, name: "step" }],
      },
    },
  };
}

export const VERSIONS = ["3.8.99", "4.0.64", "4.1.24", "4.2.43", "4.3.39-beta"];

import { Player } from "celwork";
import { describe, expect, test } from "vitest";
import { dataOf, image } from "../support/data.js";
import { colorAt, expectNear, keys, picture, placeOf, skeletal, staged } from "./figures.js";

const [RED, GREEN, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const ROOT = [{ name: "root" }];
const slot = (name, attachment, more = {}) => ({
  name,
  bone: "root",
  ...(attachment && { attachment }),
  ...more,
});
const wearing = (attachments) => [{ name: "default", attachments }];
const namesOf = (player) => player.showing.slots.map(({ name, attachment }) => `${name}:${attachment}`);
const triangle = {
  type: "mesh",
  image: "red",
  vertices: [0, 0, 10, 0, 0, 10],
  uvs: [0, 0, 1, 0, 0, 1],
  triangles: [0, 1, 2],
};

describe("keys of slots", () => {
  const skeleton = {
    bones: ROOT,
    slots: [slot("low", "a"), slot("high", "a")],
    skins: wearing({
      low: { a: picture("red") },
      high: { a: picture("white"), film: { type: "picture", sequence: ["green", "blue"] } },
    }),
  };
  const shown = (timeline, time = 0) => {
    const { stage } = staged(skeletal(skeleton, { clip: { duration: 1000, ...timeline } }));
    stage.update(time);
    return colorAt(stage, 20, 20);
  };

  test("colour, opacity and blend", () => {
    expectNear(shown({ slots: { high: { red: keys([0, 1], [1000, 0]) } } }, 500), [128, 255, 255, 255], 1);
    expectNear(shown({ slots: { high: { alpha: keys([0, 0.25]) } } }), [255, 64, 64, 255], 1);
    expect(
      shown({ slots: { high: { red: keys([0, 0]), green: keys([0, 0]), blend: keys([0, "add"]) } } }),
    ).toEqual([255, 0, 255, 255]);
  });

  test("the dark colour is what black becomes", () => {
    expect(
      shown({ slots: { high: { attachment: keys([0, null]) }, low: { darkBlue: keys([0, 1]) } } }),
    ).toEqual([255, 0, 255, 255]);
  });

  test("the draw order holds from its key", () => {
    const order = keys([300, { low: 1 }], [600, {}]);
    expect([299, 300, 600].map((time) => shown({ order }, time)[1])).toEqual([255, 0, 255]);
  });

  test("a sequence steps through its frames", () => {
    const timeline = {
      slots: { high: { attachment: keys([0, "film"]) } },
      attachments: [{ slot: "high", name: "film", frame: keys([500, 1]) }],
    };
    expect([shown(timeline, 499), shown(timeline, 500)]).toEqual([GREEN, BLUE]);
  });
});

test("a clipping masks the slots up to its end, and hit tests and bounds go by the pixels", () => {
  const big = (color, x) => ({ a: picture(color, { x, scaleX: 2, scaleY: 4 }) });
  const { stage, player } = staged(
    skeletal({
      bones: ROOT,
      slots: [slot("mask", "a"), slot("inside", "a"), slot("outside", "a")],
      skins: wearing({
        mask: { a: { type: "clipping", end: "inside", vertices: [-20, -20, 20, -20, 20, 0, -20, 0] } },
        inside: big("red", -5),
        outside: big("blue", 5),
      }),
    }),
  );
  expect(
    [
      [15, 15],
      [15, 25],
      [25, 25],
    ].map(([x, y]) => colorAt(stage, x, y)),
  ).toEqual([RED, CLEAR, BLUE]);
  expect([player.hitTest(15, 15), player.hitTest(15, 25), stage.pick(15, 25), stage.pick(25, 25)]).toEqual([
    true,
    false,
    undefined,
    player,
  ]);
  expectNear(Object.values(player.bounds), [11, 12, 18, 16], 2);
});

describe("skins", () => {
  const data = skeletal(
    {
      bones: [...ROOT, { name: "tail", parent: "root" }, { name: "goal", y: 10 }],
      slots: [slot("body", "body"), slot("hat", "hat"), slot("tail", "tail", { bone: "tail" })],
      skins: [
        {
          name: "default",
          attachments: { body: { body: triangle }, tail: { tail: picture("white", { x: 15 }) } },
        },
        {
          name: "green",
          attachments: { body: { body: { type: "linkedMesh", mesh: "body", image: "green" } } },
        },
        {
          name: "blue",
          attachments: {
            body: { body: { type: "linkedMesh", mesh: "body", image: "blue", sharesKeys: false } },
          },
        },
        { name: "hat", attachments: { hat: { hat: picture("red", { y: -10 }) } } },
        { name: "beast", bones: ["tail"], constraints: ["wag"] },
      ],
      constraints: [{ type: "ik", name: "wag", bones: ["tail"], target: "goal" }],
    },
    {
      swell: {
        duration: 1000,
        attachments: [{ slot: "body", name: "body", deform: [{ at: 0, from: 2, value: [5] }] }],
      },
    },
  );

  test("later ones cover earlier ones, for one player alone", () => {
    const { stage, player } = staged(data);
    const other = new Player(data, { skin: "hat" });
    expect([player.skin, colorAt(stage, 21, 21)]).toEqual(["default", RED]);
    player.skin = ["blue", "hat", "green"];
    expect([colorAt(stage, 21, 21), namesOf(player)]).toEqual([GREEN, ["body:body", "hat:hat"]]);
    player.skin = undefined;
    expect([namesOf(player), namesOf(other)]).toEqual([["body:body"], ["body:body", "hat:hat"]]);
  });

  test("a linked mesh shares its mesh's keys unless it says not to", () => {
    expect(["green", "blue"].map((skin) => new Player(data, { skin }).showing.slots[0].vertices[2])).toEqual([
      15, 10,
    ]);
  });

  test("bones and constraints that a skin lists work only with it", () => {
    const player = new Player(data);
    expect(player.socket("tail").angle).toBe(0);
    player.skin = "beast";
    expect(namesOf(player)).toContain("tail:tail");
    expectNear([player.socket("tail").angle], [90]);
  });

  test("those that other data lacks are left off, and with none left it wears that data's own", () => {
    const other = skeletal({
      bones: ROOT,
      slots: [slot("hat", "hat"), slot("boot", "boot")],
      skins: [
        { name: "hat", attachments: { hat: { hat: picture("red") } } },
        { name: "boot", attachments: { boot: { boot: picture("red") } } },
      ],
      wears: ["boot"],
    });
    const wornAfterSwap = (skin) => {
      const player = Object.assign(new Player(data, { skin }), { animation: other });
      const worn = [player.skin, namesOf(player)];
      player.animation = data;
      expect(player.skin).toEqual(skin);
      return worn;
    };
    expect(wornAfterSwap("green")).toEqual(["boot", ["boot:boot"]]);
    expect(wornAfterSwap(["green", "blue"])).toEqual(["boot", ["boot:boot"]]);
    expect(wornAfterSwap(["green", "hat"])).toEqual([["hat"], ["hat:hat"]]);
    expect(wornAfterSwap([])).toEqual([[], []]);
  });

  test("a wrong one is named, and changes nothing", () => {
    const player = new Player(data, { skin: "hat" });
    expect(() => Object.assign(player, { skin: ["hat", "gren"] })).toThrow(/"gren".*"green"/);
    expect(() => Object.assign(player, { skin: 3 })).toThrow(/skins/);
    expect(player.skin).toBe("hat");
    expect(() => new Player(dataOf({ clips: [] }), { skin: "hat" })).toThrow(/needs a skeleton/);
  });
});

describe("override", () => {
  const skeleton = {
    bones: ROOT,
    slots: [slot("weapon", "sword"), slot("cape", "cape")],
    skins: wearing({
      weapon: { sword: picture("red", { x: -10 }), axe: picture("green", { x: -10 }) },
      cape: { cape: triangle },
    }),
  };
  const data = skeletal(skeleton, {
    clip: { duration: 1000, slots: { weapon: { attachment: keys([0, "sword"], [500, null]) } } },
  });
  const sheet = dataOf(
    { clips: [] },
    image(8, 8, () => BLUE),
  );

  test("it swaps a slot's attachment whatever the keys say, until it is undone", () => {
    const { stage, player } = staged(data);
    player.override("weapon", { attachment: "axe" });
    stage.update(600);
    expect([colorAt(stage, 10, 20), namesOf(player)[0]]).toEqual([GREEN, "weapon:axe"]);
    player.override("weapon", { tint: "#008000" });
    expect(colorAt(stage, 10, 20)).toEqual([0, 128, 0, 255]);
    player.override("weapon", { visible: false });
    expect([colorAt(stage, 10, 20), namesOf(player)]).toEqual([CLEAR, ["cape:cape"]]);
    player.override("weapon", null);
    stage.update(1000);
    expect(colorAt(stage, 10, 20)).toEqual(RED);
  });

  test("a picture from other data takes the place of the slot's own, on its mesh if it has one", () => {
    const { stage, player } = staged(data);
    player.override("weapon", { attachment: "sheet", from: sheet });
    player.override("cape", { attachment: "sheet", from: sheet });
    expect(player.showing.slots.map(({ vertices }) => vertices)).toEqual([
      [-14, -4, -6, -4, -6, 4, -14, 4],
      triangle.vertices,
    ]);
    expect([colorAt(stage, 10, 20), colorAt(stage, 22, 22)]).toEqual([BLUE, BLUE]);
  });

  test("a sprite's own pivot goes on the bone, with the turn of the slot's picture and off its mesh", () => {
    const turned = wearing({
      weapon: { sword: picture("red", { x: -10, rotation: 90 }) },
      cape: { cape: triangle },
    });
    const player = new Player(skeletal({ ...skeleton, skins: turned }));
    const sprites = { club: { image: "blue", pivot: [1, 4] }, ball: { image: "blue", pivot: [2, 2] } };
    const from = skeletal({ bones: ROOT }, {}, { sprites });
    player.override("weapon", { attachment: "club", from });
    player.override("cape", { attachment: "club", from });
    const [weapon, cape] = player.showing.slots;
    expectNear(weapon.vertices, [4, -1, 4, 3, 0, 3, 0, -1]);
    expectNear(cape.vertices, [-1, -4, 3, -4, 3, 0, -1, 0]);
    player.override("weapon", { attachment: "ball", from });
    expectNear(player.showing.slots[0].vertices, [-8, -2, -8, 2, -12, 2, -12, -2]);
  });

  test("a hidden slot has no box", () => {
    const skins = wearing({ hurt: { body: { type: "box", vertices: [0, 0, 8, 0, 0, 8] } } });
    const player = new Player(skeletal({ bones: ROOT, slots: [slot("hurt", "body")], skins }));
    player.override("hurt", { visible: false });
    expect([player.box("hurt"), player.box("body")]).toEqual([undefined, undefined]);
    player.override("hurt", null);
    expect(player.box("hurt").width).toBe(8);
  });

  test("one from the same slot of another skeleton keeps its own place", () => {
    const { stage, player } = staged(data);
    const from = skeletal({ ...skeleton, skins: wearing({ weapon: { bow: picture("blue", { y: -10 }) } }) });
    player.override("weapon", { attachment: "bow", from });
    expect([colorAt(stage, 10, 20), colorAt(stage, 20, 10)]).toEqual([CLEAR, BLUE]);
  });

  test("wrong names are named, and change nothing", () => {
    const { stage, player } = staged(data);
    expect(() => player.override("wepon", { visible: false })).toThrow(/"wepon".*"weapon"/);
    expect(() => player.override("weapon", { attachment: "ax", visible: false })).toThrow(/"ax".*"axe"/);
    expect(() => player.override("weapon", { attachment: "axe", tint: "mauve" })).toThrow(/tint/);
    expect(() => player.override("weapon", { attachment: "shet", from: sheet })).toThrow(/"shet".*"sheet"/);
    expect(colorAt(stage, 10, 20)).toEqual(RED);
  });

  test("the player's own tint, palette, flash and alpha apply to slots", () => {
    const { stage, player } = staged(data, "clip", { palette: { "#ff0000": "#ffff00" }, tint: "#00ffff" });
    expect(colorAt(stage, 10, 20)).toEqual(GREEN);
    player.flash("#0000ff", 50);
    expect([colorAt(stage, 10, 20), colorAt(stage, 22, 22)]).toEqual([BLUE, BLUE]);
    stage.update(60);
    player.alpha = 0.5;
    expect(colorAt(stage, 10, 20)).toEqual([0, 255, 0, 128]);
  });
});

describe("sockets and boxes", () => {
  const data = skeletal(
    {
      bones: [{ name: "root", rotation: 90 }],
      slots: [slot("gun"), slot("hurt")],
      skins: wearing({
        gun: { muzzle: { type: "point", x: 5, rotation: 10 } },
        hurt: { wedge: { type: "box", vertices: [0, 0, 4, 0, 0, 2] } },
      }),
    },
    {
      clip: {
        duration: 1000,
        bones: { root: { x: keys([0, 0], [1000, 10]) } },
        slots: { hurt: { attachment: keys([500, "wedge"]) } },
      },
    },
  );

  test("a point is a socket, also when the player is flipped and has another anchor", () => {
    const { player } = staged(data, "clip", { scaleY: -2, anchor: [1, 0] });
    expectNear(placeOf(player, "muzzle"), [19, 10]);
    expect(player.socket("gun/muzzle")).toEqual(player.socket("muzzle"));
    expect(() => player.socket("muzle")).toThrow(/"muzzle"/);
  });

  test("a box is there while its slot shows it", () => {
    const { stage, player } = staged(data);
    expect(player.box("wedge")).toBeUndefined();
    stage.update(500);
    const corners = [
      { x: 25, y: 20 },
      { x: 25, y: 24 },
      { x: 23, y: 20 },
    ];
    expect([player.box("wedge"), player.box("hurt")]).toEqual(
      Array(2).fill({ x: 23, y: 20, width: 2, height: 4, corners }),
    );
  });

  test("a player on a bone moves with it", () => {
    const { stage, player } = staged(data);
    const child = new Player(
      skeletal({ bones: ROOT, slots: [slot("a", "a")], skins: wearing({ a: { a: picture("blue") } }) }),
      { x: 10 },
    );
    player.attach(child, "root");
    stage.update(500);
    expect([colorAt(stage, 25, 30), colorAt(stage, 20, 30)]).toEqual([BLUE, CLEAR]);
  });
});

describe("nested skeletons", () => {
  const slide = (to) => ({ duration: 400, bones: { root: { x: keys([0, 0], [400, to]) } } });
  const nested = {
    flame: {
      bones: ROOT,
      slots: [slot("fire", "fire")],
      skins: wearing({ fire: { fire: picture("white") } }),
      clips: { burn: slide(4), flare: slide(-8) },
    },
  };
  const skeleton = {
    bones: ROOT,
    slots: [slot("torch", "flame", { color: "#00ff00" }), slot("top", "a")],
    skins: wearing({
      torch: { flame: { type: "skeleton", skeleton: "flame", clip: "burn", y: 10 } },
      top: { a: picture("red") },
    }),
  };
  const restart = {
    duration: 1000,
    slots: { torch: { attachment: keys([0, null], [100, "flame"]), play: keys([700, "flare"]) } },
  };
  const data = skeletal(skeleton, { loop: { duration: 1000 }, restart }, { nested });

  test("one shows in its slot, in its colour, and runs on through the outer loop", () => {
    const { stage, player } = staged(data, "loop");
    stage.update(1100);
    expect(namesOf(player)).toEqual(["torch/fire:fire", "top:a"]);
    expectNear(placeOf(player, "torch/root"), [23, 30]);
    expect([colorAt(stage, 24, 30), colorAt(stage, 20, 30), colorAt(stage, 20, 20)]).toEqual([
      GREEN,
      CLEAR,
      RED,
    ]);
  });

  test("it starts when it is shown, and a key starts another of its clips", () => {
    const { stage, player } = staged(data, "restart");
    expect(player.socket("torch/root")).toBeUndefined();
    const xs = [300, 800, 1300].map((time) => stage.update(time) && player.socket("torch/root").x);
    expectNear(xs, [22, 18, 22]);
  });
});

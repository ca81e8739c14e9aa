import { AnimationData, Player, Stage } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import { SoftwareRenderer } from "celwork/software";
import fc from "fast-check";
import { expect, test } from "vitest";
import { differences, noise, pictureOf } from "../support/pictures.js";

enableSkeletons();

const keys = (...values) => values.map((value, index) => ({ at: 100 * index, value }));
const dataOf = (spec) =>
  new AnimationData({ celwork: 2, images: { skin: "skin" }, ...spec }, { skin: noise(12, 10, 3) });
const picture = (x) => ({ a: { type: "picture", image: "skin", x } });
const mesh = {
  a: {
    ...{ type: "mesh", image: "skin", vertices: [-3, -4, 22, -6, 19, 9, -5, 7] },
    ...{ uvs: [0, 0, 1, 0, 1, 1, 0, 1], triangles: [0, 1, 2, 0, 2, 3] },
  },
};
const clipping = { a: { type: "clipping", end: "masked", vertices: [-9, -9, 4, -1, 14, -9, 14, 8, -9, 8] } };

function skeletonOf(attachments, slots) {
  const swing = {
    duration: 400,
    bones: { arm: { rotation: keys(0, 70, -40, 20, 0) } },
    slots: { bent: { attachment: keys("a", null, "a"), darkRed: keys(0, 1, 0) }, ...slots },
  };
  return dataOf({
    skeleton: {
      bones: [{ name: "root" }, { name: "arm", parent: "root", x: 3 }],
      slots: Object.keys(attachments).map((name) => ({
        ...{ name, attachment: "a", bone: name === "mask" ? "root" : "arm" },
        ...(name === "masked" && { dark: "#2040c0", blend: "add" }),
      })),
      skins: [{ name: "default", attachments }],
    },
    clips: [
      { name: "move", timeline: swing, layers: [] },
      { name: "rest", timeline: { duration: 0 }, layers: [] },
    ],
  });
}

const frames = [0, 4].map((x) => ({ image: "skin", rect: [x, 0, 8, 10], duration: 100 }));
const DATA = [
  skeletonOf(
    { body: picture(0), mask: clipping, bent: mesh, masked: picture(8), top: mesh },
    { body: { attachment: keys("a", "a", null) }, mask: { attachment: keys("a", "a", "a", null) } },
  ),
  skeletonOf(
    { ...Object.fromEntries([...Array(13).keys()].map((x) => [`rib ${x}`, picture(x)])), bent: mesh },
    {},
  ),
  // One item at most, as a plain sprite has.
  skeletonOf({ bent: mesh }, {}),
  dataOf({ clips: ["move", "rest"].map((name) => ({ name, layers: [{ frames }] })) }),
];

const which = fc.nat();
const clips = fc.constantFrom("move", "rest");
const coordinate = fc.oneof({ weight: 5, arbitrary: fc.nat(60) }, fc.constant(900));
const places = fc.record({ x: coordinate, y: coordinate });
const looks = fc.oneof(
  { weight: 3, arbitrary: places },
  fc.record({ z: fc.nat(2) }),
  fc.record({ visible: fc.boolean() }),
  fc.record({ rotation: fc.nat(359) }),
);
const actions = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(fc.constant("update"), fc.nat(150)) },
  { weight: 3, arbitrary: fc.tuple(fc.constant("add"), which, places, clips) },
  { weight: 4, arbitrary: fc.tuple(fc.constant("set"), which, looks) },
  fc.tuple(fc.constant("swap"), which, which, clips),
  fc.tuple(fc.constant("pause"), which),
  fc.tuple(fc.constant("remove"), which),
);

/** A stage, and beside it a plain account of each player, from which a new stage can be made. */
class Scene {
  time = 0;
  members = [];

  constructor(sortByY) {
    this.options = { width: 64, height: 64, sortByY };
    this.stage = new Stage(this.options);
    this.stage.update(0);
  }

  update(step) {
    for (const member of this.members) member.played += member.isPaused ? 0 : step;
    this.time += step;
    return this.stage.update(this.time);
  }

  change([kind, first, second, clip]) {
    const member = this.members[first % this.members.length];
    if (kind === "add") {
      const player = this.stage.add(new Player(DATA[first % DATA.length], second));
      this.members.push(this.start({ player, look: { ...second } }, clip));
    } else if (member === undefined) {
      return;
    } else if (kind === "set") {
      Object.assign(member.player, Object.assign(member.look, second));
    } else if (kind === "swap") {
      member.player.animation = DATA[second % DATA.length];
      member.player.resume();
      this.start(member, clip);
    } else if (kind === "pause") {
      member.isPaused = !member.isPaused;
      member.player[member.isPaused ? "pause" : "resume"]();
    } else {
      this.stage.remove(member.player);
      this.members = this.members.filter((other) => other !== member);
    }
  }

  start(member, clip) {
    member.player.play(clip, { startTime: this.time });
    return Object.assign(member, { clip, played: 0, isPaused: false });
  }

  fresh() {
    const stage = new Stage(this.options);
    for (const { player, look, clip, played } of this.members) {
      stage.add(new Player(player.animation, look)).play(clip, { startTime: -played });
    }
    stage.update(0);
    return stage;
  }
}

test("a stage of skeletons and sprites draws, damages and picks as a new stage does, whatever came before", () => {
  const scripts = fc.array(actions, { minLength: 30, maxLength: 60 });
  let hits = 0;
  const property = fc.property(scripts, fc.boolean(), (script, sortByY) => {
    const scene = new Scene(sortByY);
    const renderer = new SoftwareRenderer();
    let shown = pictureOf(scene.stage);
    for (const action of script) {
      if (action[0] !== "update") {
        scene.change(action);
        continue;
      }
      const damage = scene.update(action[1]);
      const before = shown;
      scene.stage.draw(renderer);
      shown = renderer.toImage();
      expect(differences(shown, pictureOf(scene.fresh()))).toEqual([]);
      expect(differences(before, shown).filter(([x, y]) => !damage.contains(x, y))).toEqual([]);
      for (let at = action[1]; at < 64 * 64; at += 157) {
        const [x, y] = [at % 64, at >> 6];
        const top = scene.stage.players.findLast((player) => player.hitTest(x, y));
        expect(scene.stage.pick(x, y)).toBe(top);
        expect(top !== undefined).toBe(shown.data[4 * at + 3] > 0);
        hits += Number(top !== undefined);
      }
    }
  });
  fc.assert(property, { numRuns: 30 });
  expect(hits).toBeGreaterThan(100);
});

test("a skeleton that rests beside one that moves is not damaged, and its shapes do not pile up", () => {
  const scene = new Scene(false);
  scene.change(["add", 0, { x: 12, y: 10 }, "rest"]);
  scene.change(["add", 0, { x: 40, y: 50 }, "move"]);
  scene.update(0);
  const rows = Array.from({ length: 80 }, () => {
    const { rects } = scene.update(50);
    expect(Math.min(...rects.map(({ y }) => y))).toBeGreaterThan(20);
    return scene.stage.scene.picture().shapes.rows;
  });
  expect(rows.slice(-8)).toEqual(rows.slice(0, 8));
});

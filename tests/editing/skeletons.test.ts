import { AnimationData, CelworkError, Player, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { character, characterSpec, PIXELS } from "../skeleton/character.js";

const reloaded = (data) => new AnimationData(data.toJSON(), PIXELS);

function staged(data, prepare = (player) => player.play("wave", { startTime: 0 })) {
  const stage = new Stage({ width: 96, height: 96 });
  const player = stage.add(new Player(data));
  const renderer = new SoftwareRenderer();
  prepare(player, stage);
  const pixelsAt = (time) => {
    stage.update(time);
    stage.draw(renderer);
    return Buffer.from(renderer.toImage().data);
  };
  return { player, pixelsAt };
}

const filmOf = (data) => Buffer.concat([100, 550, 950].map(staged(data).pixelsAt));
const slotsAt = (data, time) => {
  const { player, pixelsAt } = staged(data);
  pixelsAt(time);
  return player.showing.slots.map(({ name }) => name);
};

function expectRefusal(data, edit, message) {
  const before = data.checkpoint();
  expect(edit).toThrow(CelworkError);
  expect(edit).toThrow(message);
  expect(data.checkpoint()).toBe(before);
}

test("a skeleton is built from nothing, and the version follows it in both directions", () => {
  const data = new AnimationData();
  data.images.set("dot", PIXELS["dot.png"]);
  const clip = data.clips.add({ name: "wave", layers: [] });
  const plain = data.toJSON();
  expect([data.skeleton, clip.timeline]).toEqual([undefined, undefined]);
  expectRefusal(data, () => clip.set("timeline", { duration: 100 }), 'without a "skeleton"');
  const { player, pixelsAt } = staged(data);
  pixelsAt(0);

  const skeleton = data.addSkeleton({ bones: [{ name: "root", x: 10 }] });
  skeleton.bones.add({ name: "arm", parent: "root" }).set("y", "20");
  skeleton.slots.add({ name: "hand", bone: "arm", attachment: "fist" });
  skeleton.skins.add({ name: "default" }).attachments("hand").set("fist", { type: "picture", image: "dot" });
  clip.set("timeline", { duration: 1000 });
  const { timeline } = clip;
  timeline.boneTrack("arm", "x").setKey({ at: 1000, value: 40 });
  timeline.boneTrack("arm", "x").setKey({ at: 0, value: 0 });
  pixelsAt(500);
  expect(player.bounds).toEqual({ x: 28, y: 18, width: 4, height: 4 });
  expect([data.version, data.toJSON().celwork, data.checkpoint().spec.celwork]).toEqual([2, 2, 2]);
  expectRefusal(data, () => data.addSkeleton({ bones: [{ name: "other" }] }), "has a skeleton already");

  const withBones = data.checkpoint();
  data.removeSkeleton();
  expect(pixelsAt(600).every((byte) => byte === 0)).toBe(true);
  expect([data.version, data.toJSON()]).toEqual([1, plain]);
  expect(() => skeleton.bones.count).toThrow("this skeleton was removed");
  expect(() => timeline.get("duration")).toThrow("this timeline was removed");
  data.restore(withBones);
  expect([data.version, skeleton.bones.count, timeline.get("duration")]).toEqual([2, 2, 1000]);
});

test("fields give their defaults", () => {
  const { bones, slots, skins, constraints } = character().skeleton;
  expect(["x", "scaleY", "inherit", "parent"].map((field) => bones.get(0).get(field))).toEqual([
    48,
    1,
    "all",
    undefined,
  ]);
  expect([slots.get("face").get("color"), skins.get("default").get("bones")]).toEqual(["#ffffff", []]);
  expect(["bend", "mix", "stretch"].map((field) => constraints.get("reach").get(field))).toEqual([
    -1,
    1,
    false,
  ]);
  expect(() => constraints.get("reach").get("gravity")).toThrow("gravity");
});

test("tracks keep their keys in order, and leave nothing behind", () => {
  const data = character();
  const { timeline } = data.clips.get("bow");
  const before = data.toJSON();
  const tracks = [
    [timeline.boneTrack("arm", "inherit"), (at) => ({ at, value: "position" })],
    [timeline.slotTrack("face", "alpha"), (at) => ({ at, value: 0.5, ease: "step" })],
    [timeline.constraintTrack("sway", "reset"), (at) => at],
    [timeline.attachmentTrack({ slot: "cape", name: "cape" }, "deform"), (at) => ({ at, value: [1, 2] })],
    [
      timeline.attachmentTrack({ skin: "default", slot: "face", name: "face" }, "frame"),
      (at) => ({ at, value: 0 }),
    ],
    [timeline.order, (at) => ({ at, value: { cape: 1 } })],
  ];
  for (const [track, keyAt] of tracks) {
    for (const at of [200, 100, 300, 200]) track.setKey(keyAt(at));
    expect(track.get()).toEqual([100, 200, 300].map(keyAt));
    expectRefusal(data, () => track.removeKey(150), "no key at 150 ms");
    expectRefusal(data, () => track.setKey(keyAt(NaN)), "NaN");
    expectRefusal(data, () => track.set([300, 100].map(keyAt)), "order of time");
  }
  expect(reloaded(data).toJSON()).toEqual(data.toJSON());
  for (const [track] of tracks) {
    track.removeKey(200);
    expect(track.get()).toHaveLength(2);
    track.set([]);
  }
  expect(JSON.stringify(data)).toBe(JSON.stringify(before));
});

describe("renaming", () => {
  const { skeleton } = characterSpec();
  const parts = ["bones", "slots", "constraints"].flatMap((list) =>
    skeleton[list].map(({ name }) => [list, name]),
  );

  test.each([...parts, ["skins", "fancy"]])("one of the %s, %s, changes nothing that shows", (list, name) => {
    const data = character();
    const [before, film] = [JSON.stringify(data), filmOf(data)];
    const part = data.skeleton[list].get(name);
    part.name = "__proto__";
    expect(filmOf(reloaded(data)).equals(film)).toBe(true);
    part.name = name;
    expect(JSON.stringify(data)).toBe(before);
  });

  test("the default skin takes its keys and its links along", () => {
    const data = character();
    const film = filmOf(data);
    data.skeleton.skins.get("default").name = "plain";
    data.skeleton.set("wears", ["plain", "fancy"]);
    expect(filmOf(data).equals(film)).toBe(true);
  });

  test("handles last through the rename, and through its undo", () => {
    const data = character();
    const before = data.checkpoint();
    data.skeleton.bones.get("hand").name = "paw";
    const [slot, torch] = [data.skeleton.slots.get("hand"), data.clips.get(0).layers.get("torch")];
    expect([slot.get("bone"), torch.get("parent")]).toEqual(["paw", "paw"]);
    data.restore(before);
    expect([slot.get("bone"), torch.get("parent")]).toEqual(["hand", "hand"]);
  });

  test("a layer's children follow it, and no name may capture another's children", () => {
    const data = character();
    const { layers } = data.clips.get("wave");
    const film = filmOf(data);
    for (const name of ["hand", "lamp"]) {
      layers.get(0).name = name;
      expect([...layers].map((layer) => layer.get("parent"))).toEqual(["hand", name]);
      expect(filmOf(data).equals(film)).toBe(true);
    }
    expectRefusal(data, () => layers.get(1).set("name", "hand"), 'the place of the bone "hand"');
    expectRefusal(data, () => data.skeleton.bones.get("hand").set("name", "flame"), "the bone's place");
    expectRefusal(
      data,
      () => data.skeleton.bones.get("hand").set("name", "arm"),
      'another bone is called "arm"',
    );
  });
});

test("a part takes its keys with it, and cannot go while another needs it", () => {
  const data = character();
  const { bones, slots, skins, constraints, nested } = data.skeleton;
  expectRefusal(data, () => bones.remove("goal"), 'no bone "goal"');
  expectRefusal(data, () => slots.remove("rail"), 'no slot "rail"');
  expectRefusal(data, () => skins.get(0).attachments("cape").remove("cape"), 'no attachment "cape"');
  expectRefusal(data, () => nested.remove("spark"), 'no nested skeleton "spark"');
  expectRefusal(data, () => data.images.remove("cloth"), "attachments.cape.cape.image");
  expectRefusal(data, () => data.sprites.remove("shut"), "attachments.face.face.sequence");
  expectRefusal(data, () => data.clips.get(0).layers.remove("torch"), 'called "torch"');
  expectRefusal(data, () => data.removeSkeleton(), 'called "hand"');

  skins.get(0).attachments("face").remove("face");
  for (const name of ["reach", "follow", "sway"]) constraints.remove(name);
  bones.remove("goal");
  slots.remove("arm");
  skins.remove("fancy");
  const timeline = data.clips.get(0).timeline.toJSON();
  expect([timeline.bones, timeline.slots, timeline.constraints].map(Object.keys)).toEqual([
    ["root", "head"],
    ["shadow", "bead"],
    ["slide"],
  ]);
  expect(timeline.attachments.map(({ slot }) => slot)).toEqual(["cape"]);
  expect(data.skeleton.get("wears")).toEqual([]);
});

test("a bone moves after its new parent, with those below it", () => {
  const data = character();
  const { bones } = data.skeleton;
  const head = bones.get("head");
  bones.get("arm").set("parent", "bead");
  head.set("parent", "hand");
  expect([...bones].map(({ name }) => name).join(" ")).toBe(
    "root body goal shadow bead arm hand head feather",
  );
  expect(head.index).toBe(7);
  expectRefusal(data, () => bones.get("arm").set("parent", "feather"), "makes a cycle of bones");
});

test("draw order keys give the same order as slots come and go", () => {
  const names = ["a", "b", "c", "d", "e"];
  const shuffled = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 });
  fc.assert(
    fc.property(shuffled, fc.nat(5), fc.nat(5), fc.nat(4), (places, count, added, removed) => {
      const value = Object.fromEntries(names.slice(0, count).map((name, at) => [name, places[at] - at]));
      const attachments = Object.fromEntries(
        names.map((name) => [name, { dot: { type: "picture", image: "dot" } }]),
      );
      const slots = names.map((name) => ({ name, bone: "root", attachment: "dot" }));
      const data = character((spec) => {
        spec.skeleton = { bones: [{ name: "root" }], slots, skins: [{ name: "default", attachments }] };
        spec.clips = [{ name: "wave", timeline: { duration: 10, order: [{ at: 0, value }] }, layers: [] }];
      });
      const order = slotsAt(data, 0);
      data.skeleton.slots.add({ name: "new", bone: "root" }, added);
      data.skeleton.slots.remove(names[removed]);
      data.skeleton.slots.move("new", 0);
      data.skeleton.slots.move("new", added - Number(removed < added));
      expect(slotsAt(data, 0)).toEqual(order.filter((name) => name !== names[removed]));
    }),
  );
});

describe("random edits", () => {
  const pick = (list, number) => list.get(number % list.count);
  const layersOf = (data, number) => pick(data.clips, number).layers;
  const EDITS = [
    ({ skeleton }, a, b) => pick(skeleton.bones, a).update({ x: b % 20, rotation: b }),
    ({ skeleton }, a, b) => pick(skeleton.bones, a).set("parent", pick(skeleton.bones, b).name),
    ({ skeleton }, a, b) => skeleton.bones.add({ name: `n${b}`, parent: pick(skeleton.bones, a).name }),
    ({ skeleton }, a, b) => skeleton.slots.move(pick(skeleton.slots, a), b % skeleton.slots.count),
    ({ skeleton }, a, b) => skeleton.slots.add({ name: `n${b}`, bone: "root" }, a % skeleton.slots.count),
    ({ skeleton }, a) =>
      skeleton.skins
        .get(0)
        .attachments("arm")
        .update("arm", { x: a % 20 }),
    ({ skeleton }, a) => skeleton.nested.update("spark", { bones: [{ name: "core", y: a % 9 }] }),
    ...["bones", "slots", "constraints"].map((list) => (data, a) => data.skeleton[list].remove(a % 9)),
    ({ skeleton }, a, b) => pick(skeleton.bones, a).set("name", `n${b}`),
    ({ clips }, a, b) =>
      clips
        .get(a % 2)
        .timeline.boneTrack(["body", "goal", "n1"][b % 3], "x")
        .setKey({ at: 7 * a, value: b }),
    ({ clips }, a, b) =>
      clips
        .get(a % 2)
        .timeline.attachmentTrack({ slot: "shadow", name: "shadow" }, "deform")
        .setKey({ at: 0, from: b % 9, value: [5, 5] }),
    ({ clips }, a, b) => clips.get(a % 2).timeline.set("repeat", b % 3 || undefined),
    (data, a, b) =>
      layersOf(data, a).add({
        name: `n${a % 3}`,
        parent: ["head", "torch", "n1", "n2"][b % 4],
        frames: [{ image: "dot" }],
      }),
    (data, a, b) =>
      layersOf(data, 0)
        .get(a % 3)
        .set("parent", ["head", "flame", "n1", undefined][b % 4]),
    (data, a) => layersOf(data, 0).remove(a % 3),
    (data, a) => data.sprites.set("limb", { image: "sheet", rect: [0, 8, 4 + (a % 12), 4] }),
    (data, a) => data.images.remove(["cloth", "dot"][a % 2]),
  ];
  const edits = fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.nat(99), fc.nat(40)), {
    minLength: 1,
    maxLength: 8,
  });

  test("leave data that loads, and players in a crossfade, a skin and overrides show what new ones would", () => {
    const prepare = (player, stage) => {
      player.skin = ["fancy"];
      player.override("face", { tint: "#80ff00" });
      player.override("hand", { attachment: "hand" });
      player.play("wave", { startTime: 0 });
      stage.update(100);
      player.play("bow", { startTime: 100, crossfade: 500 });
    };
    fc.assert(
      fc.property(edits, (steps) => {
        const data = character();
        const live = staged(data, prepare);
        const fading = data.checkpoint().spec.clips[0];
        steps.forEach(([edit, a, b], index) => {
          live.pixelsAt(150 + 20 * index);
          const before = data.checkpoint();
          try {
            edit(data, a, b);
          } catch (error) {
            expect(error).toBeInstanceOf(CelworkError);
            expect(data.checkpoint()).toBe(before);
          }
        });
        const copy = reloaded(data);
        const has = (slot) => copy.skeleton.slots.find({ name: slot }) !== undefined;
        const pixels = [400, 700].map(live.pixelsAt);
        fc.pre(has("face") && has("hand"));
        const fresh = [400, 700].map(staged(copy, prepare).pixelsAt);
        // A clip that is fading out goes on as it was before the edit.
        expect(pixels[0].equals(fresh[0]) || data.checkpoint().spec.clips[0] !== fading).toBe(true);
        expect(pixels[1].equals(fresh[1])).toBe(true);
      }),
    );
  });

  test("leave layers and aims on bones that have gone without effect", () => {
    const data = character();
    const { player, pixelsAt } = staged(data);
    player.addLookAt({ bone: "bead", target: { x: 0, y: 0 } });
    player.addIk({ bone: "bead", target: { x: 0, y: 0 } });
    player.addLayer({ mask: ["bead"] }).play("bow");
    pixelsAt(100);
    data.batch(() => {
      data.skeleton.bones.remove("bead");
      data.skeleton.slots.remove("bead");
      data.skeleton.constraints.remove("slide");
    });
    expect(pixelsAt(200).equals(staged(reloaded(data)).pixelsAt(200))).toBe(true);
  });
});

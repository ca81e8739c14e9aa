import { AnimationData, CelworkError, Player } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import fc from "fast-check";
import { expect, test } from "vitest";
import { dataOf, frames, image } from "../support/data.js";
import { BLENDS, between, differences, noise, pictureOf, stageOf } from "../support/pictures.js";

const small = fc.integer({ min: 0, max: 30 });
const time = fc.integer({ min: 20, max: 400 });
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const name = fc.constantFrom("a", "b", "c", "default");
// Some rectangles reach outside the sheet, so that some edits are refused.
const frame = fc.record({
  image: fc.constant("sheet"),
  rect: fc.tuple(small, fc.nat(14), fc.constant(20), fc.constant(12)),
  duration: time,
});
const layer = fc.record({
  frames: fc.array(frame, { minLength: 1, maxLength: 3 }),
  origin: fc.tuple(small, small),
});
const timing = { duration: time, repeat: maybe(fc.constant(2)) };

const layerChanges = fc.oneof(
  fc.record({ blend: fc.constantFrom(...BLENDS), keyed: maybe(fc.boolean()) }),
  fc.record({ delay: maybe(time), duration: maybe(time), onStop: fc.constantFrom("hold", "freeze", "hide") }),
  fc.record({ fade: maybe(fc.record({ values: fc.tuple(between(0, 1), between(0, 1)), ...timing })) }),
  fc.record({ rotate: fc.constantFrom("0,360,1,700,5,5", "0,90,3,300,0,0", "0,90,4,300,0,0", undefined) }),
  fc.record({
    cells: maybe(fc.record({ width: fc.constant(10), height: fc.constantFrom(6, 13), ...timing })),
  }),
  fc.record({ playlist: fc.record({ order: fc.array(fc.nat(2), { minLength: 1, maxLength: 3 }) }) }),
  fc.record({
    stops: fc.constantFrom("1,1,1,1,1,1", "0,0,0,0,0,0"),
    updates: fc.constantFrom("1,1,1,1,1,1", "0,1,0,1,0,1"),
  }),
);

/** An edit, as a function of the data and of a way to pick from a list. */
const editWith = (arbitrary, edit) =>
  arbitrary.map((value) => Object.assign((data, pick) => edit(value, data, pick), { value }));
const layersIn = (data, pick) => pick(data.clips).layers;
const framesIn = (data, pick) => pick(layersIn(data, pick)).frames;
const listIn = fc.constantFrom((data) => data.clips, layersIn, framesIn);
const edits = fc.oneof(
  editWith(fc.record({ name, layers: fc.array(layer, { maxLength: 2 }) }), (clip, data) =>
    data.clips.add(clip),
  ),
  editWith(
    fc.oneof(fc.record({ name }), fc.record({ next: maybe(name), duration: maybe(time) })),
    (changes, data, pick) => pick(data.clips).update(changes),
  ),
  editWith(layer, (spec, data, pick) => layersIn(data, pick).add(spec, 0)),
  {
    weight: 4,
    arbitrary: editWith(layerChanges, (changes, data, pick) => pick(layersIn(data, pick)).update(changes)),
  },
  editWith(frame, (spec, data, pick) => framesIn(data, pick).add(spec, 1)),
  editWith(frame, (spec, data, pick) => pick(framesIn(data, pick)).update(spec)),
  editWith(listIn, (list, data, pick) => list(data, pick).remove(pick(list(data, pick)))),
  editWith(listIn, (list, data, pick) => list(data, pick).move(pick(list(data, pick)), 0)),
  editWith(
    fc.record({ tick: fc.constantFrom(0, 70), anchor: fc.tuple(fc.nat(5), fc.nat(5)) }),
    (fields, data) => data.batch(() => Object.assign(data, fields)),
  ),
  editWith(fc.nat(), (seed, data) =>
    data.images.set("sheet", noise(48, 24, seed), { filter: seed % 2 ? "nearest" : "linear" }),
  ),
);

test("after any edits, live players show what fresh ones would, and their damage covers the change", () => {
  const steps = fc.array(fc.tuple(edits, fc.nat(), fc.nat(150)), { minLength: 10, maxLength: 25 });
  const property = fc.property(steps, (script) => {
    const clips = ["a", "b"].map((clip, x) => ({
      name: clip,
      layers: [{ frames: frames(2).map((base, y) => ({ ...base, rect: [x, y, 20, 12] })) }],
    }));
    const data = dataOf({ clips }, noise(48, 24, 1));
    const places = [{ x: 2 }, { x: 45, y: 30 }];
    const stageFor = (source, names) => {
      const players = places.map((place) => new Player(source, place));
      players.forEach((player, index) => void player.play(names[index], { startTime: -index * 130 }));
      return stageOf(players, { width: 110, height: 80 });
    };
    const stage = stageFor(data, ["a", "b"]);
    let played = [...data.clips];
    const renderer = new SoftwareRenderer();
    let now = 0;
    stage.update(now);
    let shown = pictureOf(stage);

    for (const [edit, choice, gap] of script) {
      const before = JSON.stringify(data);
      const names = played.map((clip) => clip?.name);
      try {
        edit(data, (list) => list.get(choice % Math.max(list.count, 1)));
      } catch (error) {
        expect([error instanceof CelworkError, JSON.stringify(data)]).toEqual([true, before]);
      }
      // A player whose clip is gone goes over to the default one.
      const all = [...data.clips];
      played = played.map((clip, index) =>
        all.includes(clip)
          ? clip
          : (data.clips.find({ name: names[index] ?? "?" }) ??
            data.clips.find({ name: "default" }) ??
            all[0]),
      );
      now += gap;
      const damage = stage.update(now);
      stage.draw(renderer);

      const fresh = stageFor(
        new AnimationData(data.toJSON(), { "sheet.png": data.images.get("sheet") }),
        played.map((clip) => clip?.name),
      );
      fresh.update(now);
      expect(stage.players.map((player) => player.showing)).toEqual(
        fresh.players.map((player) => player.showing),
      );
      const picture = renderer.toImage();
      expect(differences(picture, pictureOf(fresh))).toEqual([]);
      expect(differences(picture, shown).filter(([x, y]) => !damage.contains(x, y))).toEqual([]);
      shown = picture;
    }
  });
  fc.assert(property, { numRuns: fc.readConfigureGlobal().numRuns / 2 });
});

test("an edit shows at the next update, and damages only the layer that it changed", () => {
  const layers = [0, 20].map((x) => ({ frames: frames(1), origin: [x, 0] }));
  const data = dataOf(
    {
      clips: [
        { name: "a", layers },
        { name: "b", layers },
      ],
    },
    image(5, 5),
  );
  const player = new Player(data);
  player.update(0);
  data.clips.get("b").layers.remove(0);
  data.images.set("other", image(1, 1));
  expect(player.update(1).isEmpty).toBe(true);
  data.clips.get("a").layers.get(1).set("origin", [22, 0]);
  expect(player.bounds.width).toBe(25);
  expect([player.update(2).rects, player.bounds.width]).toEqual([[{ x: 20, y: 0, width: 7, height: 5 }], 27]);
});

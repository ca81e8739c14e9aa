import { Group, Player, Stage } from "celwork";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  ARM,
  colorAt,
  expectNear,
  keys,
  picture,
  pixelsOf,
  placeOf,
  posed,
  skeletal,
  staged,
} from "./figures.js";

const skeleton = {
  bones: ARM,
  slots: [
    { name: "held", bone: "hand", attachment: "red" },
    { name: "body", bone: "root", attachment: "white" },
  ],
  skins: [
    {
      name: "default",
      attachments: {
        held: { red: picture("red"), blue: picture("blue") },
        body: { white: picture("white") },
      },
    },
  ],
};
const data = skeletal(skeleton, {
  rest: { duration: 1000 },
  raised: posed({ upper: 80, leg: 40 }, { slots: { held: { attachment: keys([0, "blue"]) } } }),
  left: posed({ upper: 170 }),
  right: posed({ upper: -170 }),
  bent: posed({ lower: 30 }),
  swing: {
    duration: 1000,
    bones: { upper: { rotation: keys([0, 10], [1000, 110]) } },
    slots: { held: { attachment: keys([0, "red"], [500, "blue"], [1000, null]) } },
    events: [
      { at: 0, name: "start" },
      { at: 400, name: "hit", userData: 7 },
    ],
  },
  point: { duration: 0, bones: { leg: { rotation: keys([0, 25]) } } },
});
const anglesOf = (player, ...bones) => bones.map((bone) => player.socket(bone).angle);
const heldBy = (player) => player.showing.slots.find(({ name }) => name === "held")?.attachment;

describe("playing", () => {
  test("a timeline loops with its events, and one pass ends on its last keys", () => {
    const { stage, player } = staged(data, "swing");
    const heard = [];
    for (const type of ["event", "loop", "end"])
      player.on(type, ({ name, time }) => heard.push(`${name ?? type} ${time}`));
    stage.update(1450);
    expectNear(anglesOf(player, "upper"), [55]);
    player.play("swing", { repeat: 1 });
    stage.update(9000);
    expect(heard).toEqual([
      "hit 400",
      "loop 1000",
      "start 1000",
      "hit 1400",
      "start 1450",
      "hit 1850",
      "end 2450",
    ]);
    expectNear(anglesOf(player, "upper"), [110]);
    expect([player.state, heldBy(player)]).toEqual(["finished", undefined]);
  });

  test("backwards it shows at each time just what it does forwards", () => {
    const { stage, player } = staged(data, "swing", { speed: -1 });
    const forwards = new Player(data);
    forwards.play("swing");
    for (const time of [100, 500, 501, 1250, 2500]) {
      stage.update(time);
      forwards.seek(3000 - time);
      expect(player.showing.slots).toEqual(forwards.showing.slots);
    }
  });

  test("a single pose ends at once, and stays", () => {
    const { stage, player } = staged(data, "point");
    stage.update(5000);
    expect(player.state).toBe("finished");
    expectNear(anglesOf(player, "leg"), [25]);
  });

  test("a still skeleton damages nothing, and a moving one only where it is", () => {
    const { stage, player } = staged(data, "rest");
    expect(stage.update(10).rects).toEqual([]);
    player.play("swing");
    stage.update(20);
    const { rects } = stage.update(30);
    expect(rects.length).toBeGreaterThan(0);
    expect(rects.every(({ x }) => x > 30)).toBe(true);
  });
});

describe("crossfades and blends", () => {
  test("a crossfade moves evenly, keeps the limb's length and its opacity, and swaps attachments halfway", () => {
    const { stage, player } = staged(data, "rest");
    player.play("raised", { crossfade: 100 });
    for (const time of [25, 49, 50, 75, 100]) {
      stage.update(time);
      const angle = (0.8 * time * Math.PI) / 180;
      expectNear(placeOf(player, "hand"), [20 + 20 * Math.cos(angle), 20 + 20 * Math.sin(angle)]);
      expect([heldBy(player), colorAt(stage, 20, 20)]).toEqual([
        time < 50 ? "red" : "blue",
        [255, 255, 255, 255],
      ]);
    }
  });

  test("a knee that bends the other way in the next clip swings there, and does not jump", () => {
    const constraints = [{ type: "ik", name: "knee", bones: ["upper", "lower"], target: "goal" }];
    const flipped = { duration: 1000, constraints: { knee: { bend: keys([0, -1]) } } };
    const { stage, player } = staged(
      skeletal(
        { bones: [...ARM, { name: "goal", x: 10 }], constraints },
        { rest: { duration: 1000 }, flipped },
      ),
    );
    player.play("flipped", { crossfade: 100 });
    const angles = [0, 25, 45, 55, 100].map((time) => stage.update(time) && player.socket("upper").angle);
    expectNear(angles, [-60, -30, -6, 6, 60], 0.01);
  });

  test("a limb keeps to one way round when its two angles pass half a turn apart", () => {
    const sweep = { duration: 100, repeat: 1, bones: { upper: { rotation: keys([0, 120], [100, 200]) } } };
    const { stage, player } = staged(skeletal({ bones: ARM }, { rest: { duration: 1000 }, sweep }));
    player.play("sweep", { crossfade: 100 });
    const angles = [70, 80].map((time) => stage.update(time) && player.socket("upper").angle);
    expectNear(angles, [0.7 * 176, 0.8 * 184], 0.01);
  });

  test("angles take the shorter way", () => {
    const { player } = staged(data);
    player.blend({ left: 3, right: 1 });
    expectNear(anglesOf(player, "upper"), [175]);
  });

  test("each clip of a blend has its share, and the heaviest its attachments", () => {
    const { player } = staged(data);
    player.blend({ raised: 0.4, rest: 0.3, bent: 0.3 });
    expectNear(anglesOf(player, "upper", "lower", "leg"), [32, 41, 16]);
    expect(heldBy(player)).toBe("blue");
  });
});

describe("layers", () => {
  test("one overrides only what its clip animates, within its mask and by its weight", () => {
    const { stage, player } = staged(data, "bent");
    const layer = player.addLayer({ mask: ["upper"] });
    expectNear(anglesOf(player, "upper", "lower", "leg"), [0, 30, 0]);
    layer.play("raised");
    expectNear(anglesOf(player, "upper", "lower", "leg"), [80, 110, 0]);
    expect(heldBy(player)).toBe("blue");
    layer.weight = 0.25;
    expectNear(anglesOf(player, "upper"), [20]);
    expect([heldBy(player), stage.players, player.layers]).toEqual(["red", [player], [layer]]);
    layer.dispose();
    expectNear(anglesOf(player, "upper"), [0]);
  });

  test.each([
    ["start", 130],
    ["rest", 140],
  ])("an additive one adds how its clip differs from the %s", (reference, angle) => {
    const { stage, player } = staged(data, "raised");
    player.addLayer({ mode: "additive", reference }).play("swing");
    stage.update(500);
    expectNear(anglesOf(player, "upper", "leg"), [angle, 40]);
  });

  test("fading out is no end of a clip, so a listener that plays on does not undo it", () => {
    const { stage, player } = staged(data, "rest");
    const layer = player.addLayer();
    const ended = [];
    layer.on("end", ({ clip }) => {
      ended.push(clip);
      layer.play("raised");
    });
    layer.play("raised", { repeat: 1 });
    stage.update(1500);
    layer.fadeOut(100);
    stage.update(1525);
    expectNear(anglesOf(player, "upper"), [60]);
    expect(ended).toEqual(["raised"]);
  });

  test("one fades in and out, has events of its own, and is held by a hit-stop", () => {
    const { stage, player } = staged(data, "rest");
    const layer = player.addLayer();
    const heard = [];
    layer.on("event", ({ name, time }) => heard.push(`${name} ${time}`));
    layer.play("raised", { crossfade: 100 });
    stage.update(25);
    expectNear(anglesOf(player, "upper"), [20]);
    stage.update(200);
    layer.fadeOut(100);
    stage.update(225);
    expectNear(anglesOf(player, "upper"), [60]);
    layer.play("swing");
    player.pauseFor(50);
    stage.update(1000);
    expect(heard.at(-1)).toBe("hit 675");
  });

  test("one goes with its player to other data, and is disposed of with it", () => {
    const { player } = staged(data, "rest");
    const [kept, lost] = [player.addLayer(), player.addLayer()];
    kept.play("raised");
    lost.play("bent");
    player.animation = skeletal(skeleton, {
      kick: posed({ leg: 90 }),
      rest: { duration: 1000 },
      raised: posed({ upper: 10 }),
    });
    expectNear(anglesOf(player, "upper", "lower", "leg"), [10, 10, 0]);
    player.dispose();
    expect(() => kept.play("raised")).toThrow(/disposed/);
  });

  test("bad options name the cause, and add nothing", () => {
    const { player } = staged(data);
    expect(() => player.addLayer({ mask: ["uper"] })).toThrow(/"uper".*"upper"/);
    expect(() => player.addLayer({ weight: NaN })).toThrow(/weight/);
    expect(player.layers).toEqual([]);
  });
});

test("the picture at a time does not depend on the steps that led there", () => {
  const clip = fc.constantFrom("rest", "raised", "swing", "bent", "point");
  const command = fc.oneof(
    fc.tuple(clip, fc.nat(300)).map(
      ([name, crossfade]) =>
        ({ player }) =>
          player.play(name, { crossfade }),
    ),
    fc.tuple(clip, fc.nat(300)).map(
      ([name, crossfade]) =>
        ({ layer }) =>
          layer.play(name, { crossfade }),
    ),
    fc.nat(300).map(
      (duration) =>
        ({ layer }) =>
          layer.fadeOut(duration),
    ),
    fc.nat(300).map(
      (duration) =>
        ({ player }) =>
          player.pauseFor(duration),
    ),
    fc.nat(900).map(
      (time) =>
        ({ player }) =>
          player.seek(time),
    ),
    fc.constantFrom(-1, 0.5, 2).map(
      (speed) =>
        ({ layer }) =>
          Object.assign(layer, { speed }),
    ),
    fc.constantFrom(10, 20, 500).map(
      (x) =>
        ({ group }) =>
          Object.assign(group, { x }),
    ),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.integer({ min: 1, max: 20 }), command), { maxLength: 8 }), (script) => {
      const run = (step) => {
        const stage = new Stage({ width: 40, height: 40 });
        const group = stage.add(new Group({ x: 20, y: 20 }));
        const player = group.add(new Player(data));
        const parts = { group, player, layer: player.addLayer({ mask: { upper: 0.75 } }) };
        let time = 0;
        stage.update(0);
        return script.map(([wait, act]) => {
          act(parts);
          for (const end = time + 16 * wait; time < end; ) {
            time = Math.min(time + step, end);
            stage.update(time);
          }
          return pixelsOf(stage).data.join();
        });
      };
      expect(run(4)).toEqual(run(1000));
    }),
    { numRuns: 40 },
  );
});

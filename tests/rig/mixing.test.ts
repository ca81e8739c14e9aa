import { RigData } from "celwork/rig";
import { describe, expect, test } from "vitest";
import { compose, multiply } from "./reference.js";
import {
  expectClose,
  expectFault,
  logOf,
  originAt,
  originOf,
  slide,
  started,
  turn,
  walker,
} from "./support.js";

/** "x" has played for 200 ms. */
function walking(options = {}) {
  const player = started(walker(), options);
  player.play("x");
  player.update(200);
  return player;
}

describe("a crossfade", () => {
  test.each([
    ["keeps both clips moving", () => {}, {}, 300, [2.25, 0, 0.5]],
    ["is over after its time", () => {}, {}, 600, [0, 0, 8]],
    ["starts from a paused pose", (player) => player.pause(), {}, 300, [1.5, 0, 0.5]],
    ["starts from a stopped pose", (player) => player.stop(), {}, 300, [0, 0, 0.5]],
    ["counts from a past startTime", () => {}, { startTime: 100 }, 300, [1.5, 0, 2]],
    ["lets the old clip play on until a future startTime", () => {}, { startTime: 400 }, 300, [3, 0, 0]],
    ["counts from a future startTime", () => {}, { startTime: 400 }, 500, [3.75, 0, 0.5]],
  ])("%s", (_, prepare, options, time, expected) => {
    const player = walking();
    prepare(player);
    player.play("z", { crossfade: 400, ...options });
    expectClose(originAt(player, time), expected);
  });

  test("pauses with the player, and is interrupted without a jump", () => {
    const player = walking();
    player.play("z", { crossfade: 400 });
    player.update(300);
    player.pause();
    expectClose(originAt(player, 1000), [2.25, 0, 0.5]);
    player.resume();
    player.play("pose", { crossfade: 200 });
    expectClose(originOf(player), [2.25, 0, 0.5]);
    expectClose(originAt(player, 1100), [1, 4, 1]);
  });

  test("takes its time on the clock at any speed", () => {
    const player = walking({ speed: 2 });
    player.play("pose", { crossfade: 200 });
    expectClose(originAt(player, 300), [3, 4, 0]);
  });

  test("also leads into next", () => {
    const player = started();
    player.play("x", { next: "z", crossfade: 200 });
    expectClose(originAt(player, 1100), [5, 0, 1]);
  });

  test.each([
    ["play", "z", 1, [0, 0, 10]],
    ["play", "z", -1, [0, 0, 0]],
    ["play", "pose", 1, [0, 8, 0]],
    ["queue", "z", 1, [0, 0, 10]],
    ["queue", "pose", 1, [0, 8, 0]],
  ])("is complete when a shorter clip ends: %s %s at speed %d", (command, clip, speed, expected) => {
    const player = walking({ speed });
    player[command](clip, { repeat: 1, crossfade: 800 });
    expectClose(originAt(player, 5000), expected);
  });

  test("still shows when the speed is reversed just after play", () => {
    const player = walking();
    player.play("z", { repeat: 1, crossfade: 200 });
    player.speed = -1;
    expectClose(originOf(player), [2, 0, 0]);
    expectClose(originAt(player, 900), [0, 0, 0]);
  });
});

describe("a blend", () => {
  test("stretches clips to their mean length, unless sync is off", () => {
    const [synced, free] = [started(), started()];
    synced.blend({ x: 3, z: 3 });
    free.blend({ x: 3, z: 3 }, { sync: false });
    expectClose(originAt(synced, 300), [2, 0, 2]);
    expectClose(originAt(free, 300), [1.5, 0, 3]);
  });

  test("keeps its phase and its events when it is reweighted", () => {
    const player = started();
    player.rig.addEvent("z", { at: 250, name: "step" });
    const log = logOf(player);
    player.blend({ x: 1, z: 1 });
    player.update(300);
    player.blend({ z: 1, x: 0 });
    expectClose(originOf(player), [0, 0, 4]);
    expectClose(originAt(player, 400), [0, 0, 6]);
    expect([player.clip, log]).toEqual(["z", ["step@350"]]);
  });

  test("keeps fading in while it is reweighted", () => {
    const player = started();
    player.play("pose");
    player.blend({ x: 1, z: 1 }, { crossfade: 600 });
    player.update(300);
    player.blend({ x: 1, z: 0 });
    expectClose(originOf(player), [2, 4, 0]);
  });
});

describe("a layer", () => {
  const heights = (player) => ["root", "spine", "hand"].map((bone) => originOf(player, bone)[1]);

  test.each([
    [{}, [0.5, 1, 1.5], 0],
    [{ mask: ["spine"] }, [0, 0.5, 1], 7],
    [{ mask: { spine: 0.5, hand: 0 } }, [0, 0.25, 0.25], 7],
    [{ weight: 0.5 }, [0.25, 0.5, 0.75], 3.5],
    [{ mode: "additive" }, [0.5, 1, 1.5], 7],
    [{ mode: "additive", mask: { root: 0.5, hand: 1 }, weight: 0.5 }, [0.125, 0.25, 0.5], 7],
  ])("with %j", (options, expected, x) => {
    const player = walking();
    player.addLayer(options).play("up");
    expectClose([originAt(player, 700)[0], ...heights(player)], [x, ...expected]);
  });

  test.each([
    ["start", 20, 2],
    ["rest", 50, 4],
  ])("adds turn and scale measured from the %s", (reference, degrees, size) => {
    const track = (property, values) => ({ bone: 0, property, times: [0, 100], values });
    const player = started(
      new RigData({
        bones: [{}],
        clips: [
          { name: "base", tracks: [track("rotation", [turn("x", 90), turn("x", 90)])] },
          {
            name: "more",
            tracks: [track("rotation", [turn("z", 30), turn("z", 70)]), track("scale", [2, 1, 1, 6, 1, 1])],
          },
        ],
      }),
    );
    player.play("base");
    player.addLayer({ mode: "additive", reference }).play("more");
    player.update(50);
    const added = compose({ rotation: turn("z", degrees), scale: [size, 1, 1] });
    expectClose(player.boneMatrix(0), multiply(compose({ rotation: turn("x", 90) }), added));
  });

  test.each(["override", "additive"])("that is %s fades in and out, and leaves no trace", (mode) => {
    const player = started();
    const layer = player.addLayer({ mode, reference: "rest" });
    layer.play("pose", { crossfade: 200 });
    expectClose(originAt(player, 50), [0, 2, 0]);
    player.update(200);
    layer.on("end", () => layer.play("pose"));
    layer.fadeOut(100);
    expectClose(originAt(player, 225), [0, 6, 0]);
    expectClose(originAt(player, 300), [0, 0, 0]);
    layer.play("pose");
    layer.stop();
    expectClose(originOf(player), [0, 0, 0]);
    layer.resume();
    layer.dispose();
    expect([player.layers, originOf(player)]).toEqual([[], [0, 0, 0]]);
  });

  test("the deepest legal mix of layers, fades and blends poses truly and harms nothing", () => {
    const rig = walker();
    const names = Array.from({ length: 17 }, (_, index) => `clip${index}`);
    for (const name of names) {
      rig.addClip({ name, tracks: [slide("root", 10, [1, 2, 3], [1, 2, 3])] });
    }
    const player = started(rig);
    const playheads = [player, ...Array.from({ length: 8 }, () => player.addLayer())];
    expectFault(() => player.addLayer(), "limit-exceeded", "8 layers");
    const weightsOf = (some) => Object.fromEntries(some.map((name) => [name, 1]));
    expectFault(() => player.blend(weightsOf(names)), "limit-exceeded", "16");
    for (let round = 0; round < 30; round++) {
      for (const playhead of playheads) {
        playhead.blend(weightsOf(names.slice(1)), { startTime: round * 20, next: "clip0", crossfade: 1000 });
      }
      player.update(round * 20 + 20);
    }
    expectClose(originOf(player), [1, 2, 3]);
    expectClose(originOf(started(rig)), [0, 0, 0]);
  });
});

describe("root motion", () => {
  test("plays in place, across loops and backwards, turned by the character", () => {
    const player = walking({ rootMotion: true });
    expect([player.rootMotion, player.rootBone]).toEqual([true, 0]);
    expectClose([...originAt(player, 2700), ...player.travel], [0, 0, 0, 25, 0, 0]);
    player.place(0, 0, 0, 90, 2);
    player.speed = -1;
    expectClose([...originAt(player, 5700), ...player.travel], [0, 0, 0, 0, 0, 60]);
    player.seek(100);
    player.pause();
    expectClose([...originAt(player, 6000), ...player.travel], [0, 0, 0, 0, 0, 0]);
  });

  test.each([
    ["reverse", -25],
    ["alternate", 5],
    ["alternate-reverse", -5],
  ])("of a clip in %s", (direction, way) => {
    const player = started(walker(), { rootMotion: "root" });
    player.play("x", { direction });
    player.update(2500);
    expectClose(player.travel, [way, 0, 0]);
  });

  test.each([{}, { mode: "additive" }, { mask: { root: 0.5 }, weight: 0.5 }, { mask: ["spine"] }])(
    "keeps a layer with %j in place too",
    (options) => {
      const player = walking({ rootMotion: true });
      player.addLayer(options).play("z");
      expectClose([...originAt(player, 400), ...player.travel], [0, 0, 0, 2, 0, 0]);
    },
  );

  test("leaves the height in the pose under a turned and scaled parent", () => {
    const bones = [
      { rotation: turn("x", -90), scale: 0.01 },
      { name: "root", parent: 0 },
    ];
    const clips = [{ name: "a", tracks: [slide("root", 1000, [0, 0, 100], [0, -400, 200])] }];
    const player = started(new RigData({ bones, clips }), { rootMotion: true });
    player.play();
    expectClose([...originAt(player, 1500), ...player.travel], [0, 1.5, 0, 0, 0, 6]);
  });

  test.each([
    ["play", 600, [2, 0, 4]],
    ["queue", 1400, [10, 0, 4]],
  ])("is shared out over the crossfade of %s", (command, time, way) => {
    const player = walking({ rootMotion: true });
    player[command]("z", { crossfade: 400 });
    expectClose([...originAt(player, time), ...player.travel], [0, 0, 0, ...way]);
  });
});

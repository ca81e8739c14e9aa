import { Player } from "celwork";
import { describe, expect, test } from "vitest";
import { dataOf, frames } from "../support/data.js";
import {
  brief,
  clipsData,
  failure,
  listen,
  looping,
  once,
  playing,
  STILL,
  sampled,
  shown,
} from "./support.js";

const fade = { values: [1, 0.5], duration: 100, repeat: 1 };
const path = {
  points: [
    [0, 0],
    [100, 0],
  ],
  duration: 1000,
  repeat: 1,
};
const endless = { values: [0, 90], duration: 100 };

describe("a layer's end", () => {
  test.each([
    ["hold: when its last channel stops", { fade, path }, 1050, 1],
    ["hold: never, if one is endless", { fade, rotate: endless }, undefined, 1],
    ["hold: at its delay, if none is timed", { fade: { values: [0.5] } }, 50, 1],
    ["freeze: when the first stops", { fade, rotate: endless, onStop: "freeze" }, 150, 1],
    ["hide: when the first stops", { fade, rotate: endless, onStop: "hide" }, 150, 0],
    ["hide: never, if none stops", { rotate: endless, onStop: "hide" }, undefined, 1],
    ["hide: as hold, if none is timed", { onStop: "hide" }, 50, 1],
    ["hide: before its duration", { fade, onStop: "hide", duration: 500 }, 150, 0],
    ["at its duration, though frozen", { fade, onStop: "freeze", duration: 500 }, 550, 0],
    ["at its duration, though endless", { rotate: endless, duration: 500 }, 550, 0],
    ["not by a disabled channel", { fade: { ...fade, enabled: false }, path, onStop: "hide" }, 1050, 0],
  ])("%s", (_, layer, end, layersLeft) => {
    const player = playing(clipsData({ name: "a", layers: [{ ...STILL, delay: 50, ...layer }] }));
    const ends = listen(player, ["end"]);
    player.update(5000);
    expect([ends[0]?.time, player.showing.layers.length]).toEqual([end, layersLeft]);
  });

  test("every channel's clock starts after the delay", () => {
    const layer = { frames: frames(3), path, delay: 150 };
    expect(sampled(layer, "frame", [149, 150, 250])).toEqual([null, 0, 1]);
    expect(sampled(layer, "x", [149, 150, 250])).toEqual([null, 0, 10]);
  });
});

describe("a clip", () => {
  test("ends with its latest layer, and lists those shown by index and name", () => {
    const layers = [
      { ...STILL, duration: 700 },
      { ...STILL, name: "top", fade },
    ];
    const player = playing(clipsData({ name: "a", layers }));
    player.update(9000);
    expect(player.showing).toMatchObject({ time: 700, layers: [{ index: 1, name: "top", alpha: 0.5 }] });
  });

  test("keeps the picture of the instant at which its own duration ends", () => {
    const player = playing(clipsData(looping("a", 4, { duration: 600 })));
    expect([shown(player, 599), shown(player, 9000), player.state]).toEqual(["a 1", "a 2", "finished"]);
  });

  test("of no length is passed in an instant, with its events", () => {
    const blink = (name, next) => ({ name, next, layers: [STILL], events: [{ at: 0, name: `${name}!` }] });
    const player = playing(clipsData(blink("a", "b"), once("b", 1, { next: "c" }), blink("c", "a")));
    const events = listen(player);
    expect([shown(player, 0), shown(player, 100)]).toEqual(["b 0", "b 0"]);
    expect(brief(events)).toEqual([
      "a!@0",
      "end a@0",
      "end b@100",
      "c!@100",
      "end c@100",
      "a!@100",
      "end a@100",
    ]);
  });

  test.each([
    ["names no clip", [once("a", 2, { next: "b" })], '"b"'],
    ["follows an endless clip", [looping("a", 2, { next: "a" })], "playlist"],
    ["loops in no time", [{ name: "a", next: "a", layers: [STILL] }], "zero length"],
  ])("is refused if its `next` %s", (_, clips, text) => {
    expect(() => dataOf({ clips })).toThrow(failure("invalid-data", text));
  });

  test("is the default by name, by alias, or else by coming first", () => {
    const defaultOf = (second) => new Player(clipsData(looping("a"), second)).clip;
    const seconds = [looping("default"), looping("b", 2, { aliases: ["default"] }), looping("b")];
    expect(seconds.map(defaultOf)).toEqual(["default", "b", "a"]);
  });
});

describe("tick", () => {
  const data = dataOf({ tick: 120, clips: [once("a", 4), { name: "slide", layers: [{ ...STILL, path }] }] });

  test("counts from `play`, and an update inside it damages nothing", () => {
    const player = new Player(data);
    player.play("slide", { startTime: 1000 });
    player.update(1320);
    expect([player.update(1350).isEmpty, player.time]).toEqual([true, 240]);
    expect([player.update(1360).isEmpty, player.time]).toEqual([false, 360]);
  });

  test("holds events back until the next one, and keeps their exact times", () => {
    const player = playing(data, "a");
    const events = listen(player);
    player.update(479);
    expect([player.state, brief(events)]).toEqual(["playing", ["frame 1@100", "frame 2@200", "frame 3@300"]]);
    player.update(480);
    expect([player.state, brief(events).at(-1)]).toEqual(["finished", "end a@400"]);
  });

  test("loses no time to a pause", () => {
    const player = playing(data, "a");
    player.update(100);
    player.pause();
    player.update(500);
    player.resume();
    expect([shown(player, 519), shown(player, 520)]).toEqual(["a 0", "a 1"]);
  });
});

describe("headings", () => {
  const facing = (heading, rest = {}) => ({ aliases: ["go"], heading, ...rest });
  const unlike = [once("right", 4, facing(0)), once("left", 4, facing(180), 250)];

  test("an alias picks the nearest clip, round the circle, and a name its own", () => {
    const data = clipsData(
      looping("right", 2, facing(0)),
      looping("down", 2, facing(90)),
      looping("up", 2, facing(-90)),
    );
    const picked = [44, 46, 179, 181, 350, -80, 810].map((heading) => playing(data, "go", { heading }).clip);
    expect(picked).toEqual(["right", "down", "down", "up", "right", "up", "down"]);
    expect(playing(data, "up", { heading: 90 }).clip).toBe("up");
  });

  test("turning scales the phase by the clips' lengths, and repeats no event", () => {
    const player = playing(clipsData(...unlike), "go");
    const events = listen(player);
    player.update(200);
    player.heading = 180;
    expect([shown(player), player.time]).toEqual(["left 2", 500]);
    player.update(900);
    expect(brief(events)).toEqual(["frame 1@100", "frame 2@200", "frame 3@450", "end left@700"]);
  });

  test("a `next` that is an alias follows a turn", () => {
    const player = playing(clipsData(...unlike, once("jump", 2, { next: "go" })), "jump");
    player.update(150);
    player.heading = 180;
    expect([shown(player), shown(player, 450)]).toEqual(["jump 1", "left 1"]);
  });

  test("turning does not cut short the wait for a start time", () => {
    const player = new Player(clipsData(...unlike));
    player.update(0);
    player.play("go", { startTime: 1000 });
    player.heading = 180;
    expect([shown(player, 999), shown(player, 1250)]).toEqual(["left 0", "left 1"]);
  });

  test("turning leaves a finished player finished, whatever the tick", () => {
    const clips = [once("right", 4, facing(0)), once("left", 4, facing(180), 110)];
    const player = playing(dataOf({ clips, tick: 100 }), "go");
    player.update(900);
    player.heading = 180;
    expect(player.state).toBe("finished");
  });

  test("turning to a heading whose chain has already ended finishes", () => {
    const player = playing(clipsData(once("right", 4, facing(0, { next: "go" })), unlike[1]), "go");
    player.update(950);
    player.heading = 180;
    expect([shown(player), player.time, player.state]).toEqual(["left 3", 1000, "finished"]);
  });
});

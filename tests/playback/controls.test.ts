import { AnimationData, Player } from "celwork";
import { describe, expect, test } from "vitest";
import { brief, clipsData, failure, listen, looping, once, playing, shown } from "./support.js";

const opening = (name) => ({ events: [{ at: 0, name }] });
const data = clipsData(
  once("a", 4, opening("a!")),
  once("b", 2, opening("b!")),
  looping("loop"),
  once("again", 2, { next: "again" }),
  once("intro", 2, { next: "loop" }),
);

/** A player of a clip that started at 0, updated to `time`. */
function at(time, clip = "a", options = {}) {
  const player = playing(data, clip, options);
  player.update(time);
  return player;
}

describe("play and stop", () => {
  test("a new player is stopped on the first picture, and silent", () => {
    const player = new Player(data);
    const events = listen(player);
    expect([shown(player), shown(player, 250), player.state, events]).toEqual(["a 0", "a 0", "stopped", []]);
  });

  test("isPlaying follows the playhead, and is false unless it moves", () => {
    const player = at(100, "intro");
    const answers = () => ["intro", "loop", "absent"].filter((clip) => player.isPlaying(clip));
    expect(answers()).toEqual(["intro"]);
    player.update(250);
    expect(answers()).toEqual(["loop"]);
    player.pause();
    expect(answers()).toEqual([]);
    expect([new Player(data).isPlaying("a"), at(400).isPlaying("a")]).toEqual([false, false]);
    expect(() => player.isPlaying()).toThrow(failure("invalid-argument", "the clip"));
  });

  test("isPlaying knows aliases, so a clip that is asked for in each frame runs on through turns", () => {
    const walk = (heading) => looping(`walk_${heading}`, 4, { aliases: ["walk"], heading });
    const player = new Player(clipsData(walk(0), walk(180)));
    for (const time of [0, 100, 200]) {
      player.update(time);
      player.heading = time;
      if (!player.isPlaying("walk")) player.play("walk");
    }
    expect(shown(player)).toBe("walk_180 2");
    expect([player.isPlaying("walk_180"), player.isPlaying("walk_0")]).toEqual([true, false]);
  });

  test("data without clips plays nothing", () => {
    const player = playing(new AnimationData());
    player.update(50);
    expect([player.showing.layers, player.state]).toEqual([[], "finished"]);
  });

  test("play starts at the latest update, or else at the next", () => {
    const player = new Player(data);
    player.play();
    expect([shown(player, 5000), shown(player, 5150)]).toEqual(["a 0", "a 1"]);
    player.play("loop");
    expect([shown(player), shown(player, 5350), player.time]).toEqual(["loop 0", "loop 2", 200]);
  });

  test.each([1, -1])("at speed %i it waits in silence for a start time in the future", (speed) => {
    const player = new Player(data, { speed });
    const events = listen(player, ["end"]);
    player.play("a", { startTime: 1000 });
    expect([shown(player, 0), shown(player, 999), player.state]).toEqual([
      ...Array(2).fill(speed < 0 ? "a 3" : "a 0"),
      "playing",
    ]);
    player.update(2000);
    expect(brief(events)).toEqual(["end a@1400"]);
  });

  test("stop goes back to the first picture, forgets the queue, and resume starts over", () => {
    const player = at(250);
    player.queue("b");
    player.stop();
    expect([shown(player, 500), player.state, player.time]).toEqual(["a 0", "stopped", 0]);
    player.resume();
    expect([shown(player, 650), shown(player, 2000)]).toEqual(["a 1", "a 3"]);
  });

  test("a call that is refused changes nothing", () => {
    const player = at(250);
    expect(() => player.play("lop")).toThrow(failure("unknown-name", '"loop"'));
    expect(() => player.queue("lop")).toThrow(failure("unknown-name", '"loop"'));
    expect(() => player.play("b", { start: 0 })).toThrow(failure("invalid-argument", "startTime"));
    expect(() => player.play("b", { startTime: NaN })).toThrow(failure("invalid-argument", "startTime"));
    expect(() => player.seek(Infinity)).toThrow(failure("invalid-argument"));
    expect(() => player.update(undefined)).toThrow(failure("invalid-argument"));
    expect(() => Object.assign(player, { speed: "2" })).toThrow(failure("invalid-argument", "speed"));
    expect(shown(player, 300)).toBe("a 3");
  });
});

describe("pause and seek", () => {
  test("`paused` tells of its own pause, and not of a hit-stop or a stop", () => {
    const player = at(150);
    const after = (command) => {
      command();
      return player.paused;
    };
    expect([
      after(() => player.pauseFor(50)),
      after(() => player.pause()),
      after(() => player.resume()),
      after(() => player.stop()),
    ]).toEqual([false, true, false, false]);
  });

  test("a pause holds the picture and puts the events off", () => {
    const player = at(150);
    const events = listen(player);
    player.pause();
    expect([shown(player, 1000), player.state]).toEqual(["a 1", "paused"]);
    player.resume();
    player.resume();
    expect([shown(player, 1050), brief(events)]).toEqual(["a 2", ["frame 2@1050"]]);
  });

  test("a pause straight after play keeps the first events for later", () => {
    const player = at(100, "loop");
    const events = listen(player);
    player.play("a");
    player.pause();
    player.update(500);
    player.resume();
    player.update(510);
    expect(brief(events)).toEqual(["a!@500"]);
  });

  test("time and seek count from play, across `next`", () => {
    const player = at(350, "intro");
    expect([player.time, player.showing.time, player.clip]).toEqual([350, 150, "loop"]);
    player.seek(100);
    expect([shown(player), shown(player, 450)]).toEqual(["intro 1", "loop 0"]);
  });

  test("a seek stays within a finite clip, and leaves a stopped player paused", () => {
    const player = new Player(data);
    player.seek(9000);
    expect([player.time, player.state]).toEqual([400, "paused"]);
    player.seek(-50);
    expect([shown(player, 700), player.time]).toEqual(["a 0", 0]);
  });

  test("after the clock went back, the same events come due again", () => {
    const player = at(250);
    const events = listen(player);
    player.update(150);
    player.update(250);
    expect(brief(events)).toEqual(["frame 2@200"]);
  });
});

describe("speed", () => {
  test("a change applies from the latest update", () => {
    const player = at(100, "loop");
    const times = [2, 0, -0.5].map((speed, index) => {
      player.speed = speed;
      player.update(200 + index * 100);
      return player.time;
    });
    expect(times).toEqual([300, 300, 250]);
  });

  test("a change does not move a player that was paused before its first update", () => {
    const player = at(250, "loop");
    player.play("a", { startTime: 0 });
    player.pause();
    player.speed = 2;
    expect(player.time).toBe(250);
  });

  test.each([
    ["a", "a 0", "finished"],
    ["intro", "intro 0", "finished"],
    ["loop", "loop 3", "playing"],
    ["again", "again 1", "playing"],
  ])("run back past its start, %s shows %s and is %s", (clip, picture, state) => {
    const player = at(350, clip);
    player.speed = -1;
    expect([shown(player, 750), player.state]).toEqual([picture, state]);
  });

  test("a player that finished long ago turns round at its end", () => {
    const player = at(9000);
    player.speed = -1;
    expect([shown(player, 9150), player.state]).toEqual(["a 2", "playing"]);
  });

  test("between play and the next update, the order of speed and queue does not matter", () => {
    const [early, late] = [playing(data, "a", { speed: -1 }), playing(data, "a")];
    early.queue("b");
    late.queue("b");
    late.speed = -1;
    for (const player of [early, late]) {
      const events = listen(player, ["end"]);
      expect([shown(player, 50), shown(player, 900), brief(events)]).toEqual([
        "a 3",
        "b 0",
        ["end a@400", "end b@600"],
      ]);
    }
  });
});

describe("queue", () => {
  test("clips follow in turn, with the time left over", () => {
    const player = at(50);
    const events = listen(player, ["event", "end"]);
    player.queue("b");
    player.queue("intro");
    expect([shown(player, 950), player.time]).toEqual(["loop 1", 950]);
    expect(brief(events)).toEqual(["end a@400", "b!@400", "end b@600", "end intro@800"]);
    player.seek(450);
    expect(shown(player)).toBe("b 0");
  });

  test.each([
    ["loop", 950, 1200],
    ["loop", 800, 1200],
    ["again", 950, 1000],
    ["intro", 50, 200],
  ])("queued during %s at %i, a clip starts at %i", (clip, time, start) => {
    const player = at(time, clip);
    player.queue("b");
    expect([shown(player, start - 1).startsWith(clip), shown(player, start)]).toEqual([true, "b 0"]);
  });

  test("a stopped or finished player starts at once", () => {
    for (const player of [new Player(data), playing(data)]) {
      player.update(1000);
      player.queue("b");
      expect(shown(player, 1100)).toBe("b 1");
    }
  });

  test("a player that was paused at its end starts, with the first events, on resuming", () => {
    const player = at(900);
    const events = listen(player);
    player.pause();
    player.queue("b");
    expect([shown(player, 1000), player.state]).toEqual(["b 0", "paused"]);
    player.resume();
    player.update(1100);
    expect(brief(events)).toEqual(["b!@1000", "frame 1@1100"]);
  });

  test("after hundreds of clips the time is still right, and stop still knows what was played", () => {
    const player = at(0);
    for (let round = 0; round < 300; round++) {
      player.queue("b");
      player.update(450 + round * 200);
    }
    expect([player.time, player.showing.time]).toEqual([60_250, 50]);
    player.stop();
    expect(shown(player)).toBe("a 0");
  });
});

import { Player, Stage } from "celwork";
import { describe, expect, test } from "vitest";
import { frames } from "../support/data.js";
import { brief, clipsData, failure, listen, looping, once, playing, STILL, shown } from "./support.js";

describe("other data", () => {
  const first = clipsData(looping("idle"), looping("walk"), once("wave"));
  const second = clipsData(looping("rest"), looping("walk", 8, {}, 50), once("wave", 8));

  test.each([
    ["takes over a clip that it has, and the time", "walk", ["walk 5", "walk 7"]],
    ["starts its default clip otherwise", "idle", ["rest 0", "rest 1"]],
  ])("%s", (_, clip, pictures) => {
    const player = playing(first, clip);
    player.update(250);
    player.animation = second;
    expect([shown(player), shown(player, 350)]).toEqual(pictures);
    expect(player.animation).toBe(second);
  });

  test("leaves a stopped player stopped, and a paused one paused", () => {
    const [stopped, paused] = [new Player(first), playing(first)];
    paused.pause();
    const seen = [stopped, paused].map((player) => {
      player.animation = second;
      return [shown(player, 250), player.state];
    });
    expect(seen).toEqual([
      ["rest 0", "stopped"],
      ["rest 0", "paused"],
    ]);
  });

  test("gives a clip that was just played backwards its own end to start from", () => {
    const player = playing(first, "wave", { speed: -1 });
    player.animation = second;
    expect(shown(player, 50)).toBe("wave 7");
  });

  test("must be an AnimationData", () => {
    expect(() => Object.assign(playing(first), { animation: {} })).toThrow(failure("invalid-argument"));
  });
});

describe("override", () => {
  const face = { name: "face", frames: frames(3), cells: { width: 16, height: 16, first: 1 } };
  const data = clipsData({ name: "a", layers: [face, STILL] }, { name: "b", layers: [STILL, face] });
  const layersOf = (player) =>
    player.showing.layers.map(({ index, frame, cell }) => `${index}: ${frame} ${cell}`);

  test("changes one player's picture, and not its events", () => {
    const [changed, plain] = [playing(data), playing(data)];
    const events = listen(changed, ["frame"]);
    changed.override("face", { frame: 2, cell: 7 });
    changed.override(1, { visible: false });
    changed.update(100);
    plain.update(100);
    expect([layersOf(changed), layersOf(plain)]).toEqual([["0: 2 7"], ["0: 1 1", "1: 0 0"]]);
    expect(events).toMatchObject([{ frame: 1, cell: 1 }]);
  });

  test("fields add up, the later call wins, and null clears", () => {
    const player = playing(data);
    const calls = [
      ["face", { cell: 7 }],
      ["face", { frame: 2 }],
      [0, { cell: 3 }],
      [0, null],
      ["face", { cell: null }],
      ["face", null],
    ];
    const seen = calls.map((call) => {
      player.override(...call);
      return layersOf(player)[0];
    });
    expect(seen).toEqual(["0: 0 7", "0: 2 7", "0: 2 3", "0: 2 7", "0: 2 1", "0: 0 1"]);
  });

  test("follows a name into other clips, and passes over a layer that lacks the frame", () => {
    const player = playing(data);
    player.override("face", { cell: 7 });
    player.override(0, { frame: 2 });
    player.play("b");
    expect(layersOf(player)).toEqual(["0: 0 0", "1: 0 7"]);
  });

  test.each([
    ["fase", {}, "unknown-name", '"face"'],
    [2, {}, "unknown-name", "index"],
    ["face", { frame: 3 }, "invalid-argument", "0 to 2"],
    ["face", { cell: 8 }, "invalid-argument", "0 to 7"],
    ["face", { tint: "reddish" }, "invalid-argument", "tint"],
    ["face", { visible: 0 }, "invalid-argument", "visible"],
    ["face", { cel: 1 }, "invalid-argument", '"cell"'],
  ])("refuses %j with %j", (layer, override, code, text) => {
    expect(() => playing(data).override(layer, override)).toThrow(failure(code, text));
  });
});

describe("stages", () => {
  const data = clipsData(looping("a", 8));

  /** A player on the first of two stages, both updated to 250. */
  function staged() {
    const stages = [0, 1].map(() => new Stage({ width: 8, height: 8 }));
    const player = stages[0].add(playing(data));
    for (const stage of stages) {
      stage.update(250);
    }
    return [player, ...stages];
  }

  test("a player that was played off stage starts when it is added", () => {
    const [, stage] = staged();
    const player = new Player(data);
    player.play();
    stage.add(player);
    stage.update(350);
    expect(player.time).toBe(100);
  });

  test("a player moves to another stage with its time, and no event is lost or repeated", () => {
    const [player, from, to] = staged();
    const events = listen(player);
    to.add(player);
    from.update(900);
    to.update(400);
    expect([from.players, player.time, brief(events)]).toEqual([[], 400, ["frame 3@300", "frame 4@400"]]);
    expect(() => player.update(500)).toThrow(failure("invalid-argument", "stage"));
  });

  test.each([
    ["time passes for a player that is off stage", () => {}, 1100],
    ["a seek off stage counts from the return", (player) => player.seek(50), 150],
    [
      "a stop off stage forgets the old start",
      (player) => [player.stop(), player.seek(50), player.resume()],
      150,
    ],
    ["a resume off stage counts from the return", (player) => [player.pause(), player.resume()], 350],
  ])("%s", (_, act, time) => {
    const [player, stage] = staged();
    stage.remove(player);
    stage.update(1000);
    act(player);
    stage.add(player);
    stage.update(1100);
    expect(player.time).toBe(time);
  });

  test("a hidden player's time and events go on", () => {
    const [player, stage] = staged();
    const events = listen(player);
    player.visible = false;
    stage.update(300);
    expect([player.showing.layers, brief(events)]).toEqual([[], ["frame 3@300"]]);
  });

  test("a disposed player leaves for good, and others of its data play on", () => {
    const [player, stage] = staged();
    const other = stage.add(playing(data));
    const events = listen(player);
    player.dispose();
    player.dispose();
    stage.update(500);
    expect([stage.players.length, shown(other), player.state, events]).toEqual([1, "a 5", "stopped", []]);
    for (const method of ["play", "stop", "resume", "seek", "queue", "on", "override", "update"]) {
      expect(() => player[method]()).toThrow(failure("disposed"));
    }
    expect(() => stage.add(player)).toThrow(failure("disposed"));
  });
});

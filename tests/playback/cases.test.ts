import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { dataOf, frames } from "../support/data.js";
import {
  clipsData,
  every,
  expectClose,
  fieldOf,
  listen,
  looping,
  once,
  playing,
  sampled,
  shown,
} from "./support.js";

const examples = JSON.parse(readFileSync(new URL("../fixtures/timeline.json", import.meta.url), "utf8"));

test.each(examples)("$about", ({ clips, tick = 0, play, at, expect: fields }) => {
  const player = playing(dataOf({ clips, tick }), play);
  const seen = at.map((time) => {
    player.update(time);
    return player.showing;
  });
  for (const [field, values] of Object.entries(fields)) {
    expect(seen.map(({ clip, layers }) => (field === "clip" ? clip : fieldOf(layers[0], field)))).toEqual(
      values,
    );
  }
});

describe("faults known from other engines", () => {
  test("a long frame loses no events", () => {
    const marked = frames(11, 20).map((frame, index) => ({ ...frame, event: `e${index}` }));
    const player = playing(clipsData({ name: "a", layers: [{ frames: marked, playlist: { repeat: 1 } }] }));
    const events = listen(player, ["event", "end"]);
    player.update(10);
    expect(shown(player, 510)).toBe("a 10");
    expect(events.map(({ name, type }) => name ?? type)).toEqual([
      ...marked.map(({ event }) => event),
      "end",
    ]);
  });

  test("a slow display does not slow the clip", () => {
    const player = playing(clipsData(once("a", 60, {}, 1000 / 60)));
    const ends = listen(player, ["end"]);
    const seen = every(40, 26).map((time) => [shown(player, time), player.state]);
    expect([seen[13], seen[24], seen[25]]).toEqual([
      ["a 31", "playing"],
      ["a 57", "playing"],
      ["a 59", "finished"],
    ]);
    expectClose(ends, [{ type: "end", clip: "a", time: 1000 }]);
  });

  test("reverse runs at the same rate", () => {
    const player = playing(clipsData(looping("a")), "a", { speed: -1 });
    const events = listen(player, ["frame"]);
    const seen = every(1000 / 60, 61).map((time) => shown(player, time));
    expect(seen.filter((picture, index) => index > 0 && picture !== seen[index - 1])).toHaveLength(10);
    expect(events.map(({ frame }) => frame)).toEqual([3, 2, 1, 0, 3, 2, 1, 0, 3, 2]);
  });

  test("a seek does not depend on the past", () => {
    const [worn, fresh] = [0, 1].map(() => playing(clipsData(once("a"))));
    worn.seek(9000);
    expect(worn.state).toBe("finished");
    for (const player of [worn, fresh]) {
      player.seek(250);
      expect([shown(player), player.state, shown(player, 50)]).toEqual(["a 2", "playing", "a 3"]);
    }
  });

  test("turning does not restart the walk", () => {
    const walk = (name, heading) => looping(name, 8, { aliases: ["walk"], heading });
    const player = playing(clipsData(walk("right", 0), walk("down", 90)), "walk");
    player.update(350);
    player.heading = 90;
    expect([shown(player), shown(player, 399), shown(player, 400)]).toEqual(["down 3", "down 3", "down 4"]);
  });

  test("speed does not vary on a curve", () => {
    const path = { svg: "M0 0 C0 0 0 0 100 0", speed: 100 };
    expectClose(sampled({ path }, "x", [250, 500, 750]), [25, 50, 75], 0.01);
  });
});

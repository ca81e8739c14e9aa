import { Stage } from "celwork";
import { expect, test } from "vitest";
import { brief, clipsData, every, listen, looping, once, playing, shown } from "./support.js";

test.each([10, 70, 1000])("a clip played from an event's time runs the same with steps of %d ms", (step) => {
  const data = clipsData(
    once("a", 3),
    once("b", 2, { events: [{ at: 50, name: "cue" }] }),
    looping("tick", 2, {}, 130),
  );
  const stage = new Stage({ width: 9, height: 9 });
  const [player, other] = [stage.add(playing(data, "a")), stage.add(playing(data, "tick"))];
  const events = listen(player, ["end", "event"]);
  other.on("loop", (event) => events.push(event));
  player.on("end", ({ time }) => player.play("b", { startTime: time }));
  player.on("event", ({ time }) => player.play("a", { startTime: time }));
  for (const time of [...every(step, Math.ceil(1000 / step)), 1000]) {
    stage.update(time);
  }
  expect(brief(events)).toEqual([
    "loop 0@260",
    "end a@300",
    "cue@350",
    "loop 0@520",
    "end a@650",
    "cue@700",
    "loop 0@780",
    "end a@1000",
  ]);
  expect(shown(player)).toBe("b 0");
});

test("restarting a clip of no length from its own end does not hang", () => {
  const player = playing(clipsData({ name: "a", layers: [] }));
  const events = listen(player, ["end"]);
  player.on("end", ({ time }) => player.play("a", { startTime: time }));
  player.update(100);
  expect(brief(events)).toEqual(["end a@0"]);
});

test("a listener cannot start another update", () => {
  const player = playing(clipsData(once("a")));
  player.on("end", () => player.update(9000));
  expect(() => player.update(500)).toThrow(/cannot start another update/);
  expect(JSON.stringify(player.update(600))).toBe('{"rects":[],"isEmpty":true}');
});

test.each([undefined, "loop", "other"])(
  "a clip whose next is %s plays backwards from its own end",
  (next) => {
    const data = clipsData(
      once("a", 3, { next, events: [{ at: 300, name: "last" }] }),
      looping("loop"),
      once("other"),
    );
    const player = playing(data, "a", { speed: -1 });
    const events = listen(player, ["event", "end"]);
    expect([0, 50, 150, 250, 900].map((time) => shown(player, time))).toEqual([
      "a 2",
      "a 2",
      "a 1",
      "a 0",
      "a 0",
    ]);
    expect([brief(events), player.state]).toEqual([["last@0", "end a@300"], "finished"]);
  },
);

test("other data takes over the clip that is showing, however it was reached", () => {
  const other = clipsData(looping("still", 1), looping("loop"));
  const data = clipsData(once("a", 3, { next: "loop" }), looping("loop"));
  const [chained, queued] = [playing(data, "a"), playing(data, "loop")];
  chained.update(550);
  queued.update(250);
  queued.queue("a");
  chained.animation = other;
  queued.animation = other;
  expect([shown(chained), shown(chained, 600), shown(queued), shown(queued, 300)]).toEqual([
    "loop 2",
    "loop 3",
    "loop 2",
    "loop 3",
  ]);
});

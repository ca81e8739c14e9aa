import fc from "fast-check";
import { expect, test } from "vitest";
import { dataOf } from "../support/data.js";
import { instants, specs } from "./arbitraries.js";
import { lengthOf, simulate } from "./reference.js";
import { expectClose, listen, playing, TYPES } from "./support.js";

test("picture, state and events agree with a naive player after every update", () => {
  fc.assert(
    fc.property(specs, instants(1500), fc.subarray(TYPES, { minLength: 1 }), (spec, times, types) => {
      const player = playing(dataOf(spec), "a");
      const events = listen(player, types);
      for (const time of times) {
        player.update(time);
        const expected = simulate(spec, "a", time);
        expectClose(player.showing, expected.showing);
        expect(player.state).toBe(expected.state);
        expectClose(
          events,
          expected.events.filter(({ type }) => types.includes(type)),
        );
      }
    }),
  );
});

test("a seek, or a clock that goes back, gives the naive player's picture and no events", () => {
  fc.assert(
    fc.property(specs, instants(1500), (spec, times) => {
      const data = dataOf(spec);
      const [sought, rewound] = [playing(data, "a"), playing(data, "a")];
      sought.update(2000);
      rewound.update(2000);
      const heard = [listen(sought), listen(rewound)];
      for (const time of times.toReversed()) {
        sought.seek(time);
        sought.update(2000);
        rewound.update(time);
        expectClose(sought.showing, simulate(spec, "a", time).showing);
        expectClose(rewound.showing, sought.showing);
      }
      expect(heard).toEqual([[], []]);
    }),
  );
});

test("running backwards retraces the pictures, and the clips' events in reverse", () => {
  fc.assert(
    fc.property(specs, instants(1000), ({ clips }, times) => {
      const turn = 1000.0625;
      const player = playing(dataOf({ clips }), "a");
      player.update(turn);
      const reached = player.time;
      player.speed = -1;
      const events = listen(player, ["event"]);
      for (const time of times.filter((time) => time < reached - 1)) {
        player.update(turn + time);
        expectClose(player.showing, simulate({ clips }, "a", reached - time).showing);
      }
      player.update(turn + reached);
      // What lies exactly on either end is covered by the examples.
      const inner = (list) =>
        list.filter(({ layer, time }) => layer === undefined && time > 0.01 && time < reached - 0.01);
      const forward = simulate({ clips }, "a", reached).events.filter(({ type }) => type === "event");
      const mirrored = events.map((event) => ({ ...event, time: turn + reached - event.time }));
      expectClose(inner(mirrored).toReversed(), inner(forward));
    }),
  );
});

test("a queued clip plays as if `next` had named it", () => {
  fc.assert(
    fc.property(specs, instants(1500), ({ clips, tick }, times) => {
      const first = { ...clips[0], name: "first", duration: Math.min(lengthOf(clips[0]) || 50, 300) };
      const player = playing(dataOf({ clips: [...clips, first], tick }), "first");
      const events = listen(player);
      player.queue("b");
      for (const time of times) {
        player.update(time);
      }
      const expected = simulate({ clips: [...clips, { ...first, next: "b" }], tick }, "first", times.at(-1));
      expectClose([player.showing, events], [expected.showing, expected.events]);
    }),
  );
});

test("a clip played backwards enters the frames that it entered forwards, in reverse", () => {
  fc.assert(
    fc.property(specs, ({ clips: [{ layers, duration = 330 }] }) => {
      const spec = {
        clips: [
          { name: "a", next: "b", layers, duration },
          { name: "b", layers: [] },
        ],
      };
      const player = playing(dataOf(spec), "a", { speed: -1 });
      const events = listen(player, ["event"]);
      player.update(1000);
      const forward = simulate(spec, "a", 1000).events.filter(({ type }) => type === "event");
      for (const index of layers.keys()) {
        const entered = (list) => list.filter(({ layer }) => layer === index).map(({ frame }) => frame);
        expect(entered(events).toReversed()).toEqual(entered(forward));
      }
    }),
  );
});

// A machine written the plain way, which looks at everything once a millisecond, for graphs whose times are all whole.
import { StateMachine } from "celwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CLIPS, KINDS } from "./support.js";

const END = 2000;
const BUFFERS = { tap: 0, press: 90 };
const NAMES = Object.keys(CLIPS);

function simulate({ states, transitions }, inputs, samples) {
  const values = { x: 0, on: false };
  const expiry = { tap: -1, press: -1 };
  const [entered, xs] = [[], []];
  // What shows, oldest first. Each fades in over all before it.
  let shown = [{ state: "idle", since: 0, crossfade: 0 }];
  const loops = (state) => states[state].loop;
  const runOf = ({ state, since }, now) => (now - since) * states[state].speed;

  const isInWindow = ({ at, until }, now) => {
    const current = shown.at(-1);
    const { duration, hit } = CLIPS[current.state];
    const offsetOf = (moment) => (moment === "end" ? duration : moment === "hit" ? hit : moment * duration);
    const [from, to] = [offsetOf(at), offsetOf(until ?? at)];
    const run = runOf(current, now);
    if (!loops(current.state)) {
      return Math.min(run, duration) >= from && (to < from || Math.min(run, duration) <= to);
    }
    return run >= from && (run - from) % duration <= to - from + (to < from ? duration : 0);
  };
  const holds = ({ when = {} }, now) =>
    Object.entries(when).every(([name, wanted]) => {
      if (name in expiry) return now <= expiry[name];
      if (typeof wanted !== "object") return values[name] === wanted;
      return (
        !(values[name] <= wanted.above) && !(values[name] >= wanted.below) && values[name] !== wanted.not
      );
    });
  const settle = (now) => {
    for (let count = 0; count < 50; count++) {
      const { state } = shown.at(-1);
      let isHeld = false;
      const next = transitions.find((each) => {
        const matches =
          [state, "*"].includes(each.from) &&
          holds(each, now) &&
          (each.at === undefined || isInWindow(each, now));
        if (each.from === "*" && each.to === state) {
          isHeld ||= matches && each.at === undefined && !each.when.tap && !each.when.press;
          return false;
        }
        return matches && !(isHeld && each.from === "*");
      });
      if (next === undefined) return true;
      for (const name of Object.keys(next.when ?? {}).filter((name) => name in expiry)) expiry[name] = -1;
      const incoming = { state: next.to, since: now, crossfade: next.crossfade };
      // A state that has not yet begun to show takes no part in the next crossfade.
      const last = shown.at(-1);
      shown =
        next.crossfade === 0
          ? [incoming]
          : [...(last.since === now && last.crossfade > 0 ? shown.slice(0, -1) : shown), incoming];
      entered.push([next.to, now]);
    }
    return false;
  };

  for (let now = 0; now <= END; now++) {
    if (!settle(now)) return undefined;
    for (const [, name, value] of inputs.filter(([at]) => at === now)) {
      if (name in expiry) expiry[name] = now + BUFFERS[name];
      else values[name] = value;
    }
    if (!settle(now)) return undefined;
    if (samples.includes(now)) {
      const xOf = (each) => {
        const { duration, way } = CLIPS[each.state];
        return (
          way *
          (loops(each.state) ? (runOf(each, now) / duration) % 1 : Math.min(runOf(each, now) / duration, 1))
        );
      };
      const shareOf = ({ since, crossfade }) => (crossfade > 0 ? Math.min((now - since) / crossfade, 1) : 1);
      xs.push(shown.reduce((x, each) => x + (xOf(each) - x) * shareOf(each), 0));
    }
  }
  return { entered, xs };
}

const pick = (...values) => fc.constantFrom(...values);
const when = pick(
  { tap: true },
  { press: true },
  { on: true },
  { on: { not: true }, press: true },
  { x: 2 },
  { x: { above: 1 } },
  { x: { above: 0, below: 3 }, tap: true },
);
const moment = pick("end", "hit", 0.25, 0.75);
const graphs = fc.record({
  params: pick({ x: 0, on: false, tap: "trigger", press: { buffer: BUFFERS.press } }),
  start: pick("idle"),
  states: fc.record(
    Object.fromEntries(
      NAMES.map((clip) => [
        clip,
        fc.record({ clip: pick(clip), loop: fc.boolean(), speed: pick(1, 2, 0.5) }),
      ]),
    ),
  ),
  transitions: fc.array(
    fc
      .tuple(
        fc.record({ from: pick("*", ...NAMES), to: pick(...NAMES), crossfade: pick(0, 50, 300) }),
        fc.oneof(
          fc.record({ when }),
          fc.record({ at: moment }),
          fc.record({ when, at: moment, until: moment }),
        ),
      )
      .map(([way, rule]) => ({ ...way, ...rule })),
    { minLength: 5, maxLength: 14 },
  ),
});
const time = fc.integer({ min: 1, max: END / 10 }).map((step) => step * 10);
const inputs = fc.array(
  fc.oneof(
    fc.tuple(time, pick("tap", "press")),
    fc.tuple(time, pick("on"), fc.boolean()),
    fc.tuple(time, pick("x"), pick(0, 1, 2, 3)),
  ),
  { minLength: 5, maxLength: 25 },
);

test.each([
  ["sprite", 0],
  ["skeleton", 0],
  ["rig", 0],
  ["rig", 1_800_000_000_000.3],
])("a %s on a clock from %d does what a simulation by the millisecond does", (name, origin) => {
  const { make, xs } = KINDS[name];
  const samples = [133, 517, 901, 1333, 1777, END - 1];
  let count = 0;
  fc.assert(
    fc.property(graphs, inputs, (graph, given) => {
      const expected = simulate(graph, given, samples);
      const player = make();
      const machine = new StateMachine(player, graph);
      const [entered, found] = [[], []];
      machine.on("enter", ({ state, time }) => entered.push([state, Math.round(time - origin)]));
      for (const [at, param, value] of given) {
        if (value === undefined) machine.trigger(param, { at: at + origin });
        else machine.set(param, value, { at: at + origin });
      }
      const run = () => {
        player.update(origin);
        for (const time of samples) {
          player.update(time + origin);
          found.push(xs(player)[0]);
        }
        player.update(END + origin);
      };
      if (expected === undefined) {
        expect(run).toThrow("without end");
        return;
      }
      run();
      expect(entered.slice(1)).toEqual(expected.entered);
      expect(found).toEqual(expected.xs.map((x) => expect.closeTo(x, 2)));
      count += entered.length;
    }),
  );
  expect(count).toBeGreaterThan(400);
});

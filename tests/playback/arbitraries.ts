// Random valid data. Most times are multiples of 10 ms, so that boundaries often coincide.
import fc from "fast-check";
import { lengthOf } from "./reference.js";

const whole = (min, max) => fc.integer({ min, max });
const list = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength });
const some = (required, optional) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
/** Each of `optional` is there about half of the time. */
const sparse = (required, optional) =>
  fc
    .tuple(fc.record({ ...required, ...optional }), list(fc.boolean(), 12, 12))
    .map(([all, keeps]) =>
      Object.fromEntries(Object.entries(all).filter(([key], index) => key in required || keeps[index])),
    );

export const tens = (min, max) => whole(min / 10, max / 10).map((count) => count * 10);
const span = fc.oneof({ weight: 5, arbitrary: tens(10, 100) }, fc.constantFrom(50 / 3, 100 / 3, 12.5));
const point = fc.tuple(whole(-20, 20), whole(-20, 20));
const gentle = fc.constantFrom(
  "linear",
  "ease",
  "ease-in-out",
  "steps(3)",
  "steps(2, jump-both)",
  "bounce-out",
);
const easing = fc.oneof(gentle, fc.constantFrom("back-in", "back-in-out", "cubic-bezier(0.3, -1, 0.6, 2)"));
const switches = {
  repeat: whole(1, 4),
  direction: fc.constantFrom("normal", "reverse", "alternate", "alternate-reverse"),
  enabled: fc.constantFrom(true, true, true, true, false),
};

const keyed = (value, own = {}) =>
  whole(1, 4).chain((count) => {
    const times = list(whole(0, 8), count, count).map((eighths) =>
      eighths.toSorted().map((part) => part / 8),
    );
    const ease = fc.oneof(easing, list(easing, count - 1, count - 1));
    return some(
      { values: list(value, count, count), duration: tens(10, 300) },
      { times, ease, ...own, ...switches },
    );
  });

const grid = { width: fc.constantFrom(16, 8), height: fc.constant(16) };
const cellPace = { duration: fc.constantFrom(120, 240, 200), ...switches };
const cells = fc.oneof(
  some(grid, { first: whole(0, 4), count: whole(1, 4), ...cellPace }),
  some({ ...grid, order: list(whole(0, 7), 1, 4) }, cellPace),
);

const path = fc
  .record({
    points: fc.uniqueArray(fc.tuple(whole(-20, 20), whole(-20, 20), fc.constantFrom(0, 0, 20, 50)), {
      minLength: 2,
      maxLength: 4,
      selector: ([x, y]) => `${x},${y}`,
    }),
    pace: fc.constantFrom("duration", "speed", "durations", "jump"),
    times: list(tens(20, 120), 4, 4),
    shared: some({}, { closed: fc.boolean(), ...switches }),
    gliding: some({}, { orient: fc.boolean(), ease: gentle }),
  })
  .map(({ points, pace, times, shared, gliding }) => {
    const duration = points.reduce((total, [, , dwell]) => total + dwell, times[0]);
    const paces = {
      duration: { duration, ...gliding },
      speed: { speed: times[0], ...gliding },
      durations: { durations: times.slice(0, points.length - (shared.closed ? 0 : 1)), ...gliding },
      jump: { duration, jump: true },
    };
    return { points, ...shared, ...paces[pace] };
  });

const frame = sparse(
  { image: fc.constant("sheet"), duration: span },
  { offset: point, event: fc.constantFrom("step", "hit"), userData: whole(1, 9) },
);

const layer = whole(1, 4).chain((count) =>
  sparse(
    { frames: list(frame, count, count) },
    {
      playlist: some({}, { order: list(whole(0, count - 1), 1, 4), ...switches }),
      fade: keyed(whole(0, 10).map((tenths) => tenths / 10)),
      cells,
      path,
      rotate: keyed(whole(-360, 360), { center: point }),
      scale: keyed(fc.oneof(whole(-2, 3), fc.tuple(whole(-2, 3), whole(-2, 3))), { center: point }),
      origin: point,
      delay: tens(0, 100),
      duration: tens(10, 400),
      onStop: fc.constantFrom("hold", "freeze", "hide"),
      blend: fc.constantFrom("normal", "add", "copy"),
    },
  ),
);

const events = list(
  some({ at: tens(0, 200), name: fc.constantFrom("chime", "thud") }, { userData: whole(1, 9) }),
  0,
  3,
);
const clip = fc.oneof(
  { weight: 6, arbitrary: sparse({ layers: list(layer, 1, 2), events }, { duration: tens(10, 400) }) },
  fc.constant({ layers: [], events: [{ at: 0, name: "blink" }] }),
);

export const NAMES = ["a", "b", "c", "d"];

/** Whether following `next` from a clip never lets time pass. */
function spins(clips, from) {
  let current = from;
  for (let hops = 0; hops <= clips.length; hops++) {
    if (current === undefined || lengthOf(current) > 0) {
      return false;
    }
    current = clips[NAMES.indexOf(current.next)];
  }
  return true;
}

/** `{ clips, tick }`, the clips having the `NAMES`, and `next` links wherever they are allowed. */
export const specs = fc
  .tuple(list(fc.tuple(clip, whole(0, 5)), 4, 4), fc.constantFrom(0, 0, 0, 20, 35))
  .map(([parts, tick]) => {
    const clips = parts.map(([part, link], index) => {
      const isLinked = link < NAMES.length && lengthOf(part) < Infinity;
      return { ...part, name: NAMES[index], ...(isLinked && { next: NAMES[link] }) };
    });
    for (const each of clips) {
      if (spins(clips, each)) {
        each.duration = 30;
      }
    }
    return { clips, tick };
  });

/** Rising times up to `latest`: some on the 10 ms grid, and some between. */
export const instants = (latest, most = 8) =>
  list(
    fc.oneof(
      tens(0, latest),
      whole(0, latest * 8).map((eighths) => eighths / 8),
    ),
    1,
    most,
  ).map((times) => times.toSorted((first, second) => first - second));

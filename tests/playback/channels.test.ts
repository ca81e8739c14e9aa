import { describe, expect, test } from "vitest";
import { frames, image, layerData } from "../support/data.js";
import { ease } from "./reference-easing.js";
import { every, expectClose, failure, playing, sampled } from "./support.js";

describe("values", () => {
  test("none is an error, and two need a duration", () => {
    expect(() => layerData({ fade: { values: [] } })).toThrow(failure("invalid-data", "fade.values"));
    expect(() => layerData({ fade: { values: [0, 1] } })).toThrow(failure("invalid-data", "fade.duration"));
  });

  test.each([
    [
      "one is a constant that never stops",
      { values: [0.4], duration: 10, repeat: 1 },
      [0.4, 0.4, 0.4, 0.4, 0.4],
    ],
    ["two make a ramp that starts over", { values: [0, 1] }, [0, 0.25, 0.5, 0.75, 0]],
    ["more are spread evenly", { values: [0, 1, 0.5] }, [0, 0.5, 1, 0.75, 0]],
    ["times place them", { values: [0, 0.9, 0], times: [0, 0.75, 1] }, [0, 0.3, 0.6, 0.9, 0]],
    [
      "equal times jump to the later",
      { values: [0, 0.2, 1, 0], times: [0, 0.5, 0.5, 1] },
      [0, 0.1, 1, 0.5, 0],
    ],
    [
      "outside the times the nearest holds",
      { values: [0.2, 0.6], times: [0.4, 0.6] },
      [0.2, 0.2, 0.4, 0.6, 0.2],
    ],
    ["a list eases each stretch", { values: [0, 1, 0], ease: ["step-end", "linear"] }, [0, 0, 1, 0.5, 0]],
    ["opacity is clamped", { values: [0, 1], ease: "cubic-bezier(0.33, -4, 0.67, 5)" }, [0, 0, 0.5, 1, 0]],
  ])("%s", (_, fade, alphas) => {
    expect(sampled({ fade: { duration: 400, ...fade }, onStop: "hide" }, "alpha", every(100, 5))).toEqual(
      alphas,
    );
  });

  test.each([
    ["normal", [0, 25, 50, 75, 0, 25, 50, 75, 100, 100]],
    ["reverse", [100, 75, 50, 25, 100, 75, 50, 25, 0, 0]],
    ["alternate", [0, 25, 50, 75, 100, 75, 50, 25, 0, 0]],
    ["alternate-reverse", [100, 75, 50, 25, 0, 25, 50, 75, 100, 100]],
  ])("two %s passes, and then the last value stays", (direction, angles) => {
    const rotate = { values: [0, 100], duration: 400, repeat: 2, direction };
    expect(sampled({ rotate }, "angle", every(100, 10))).toEqual(angles);
  });

  test("a scale mixes numbers and pairs", () => {
    const scale = { values: [1, [3, -1]], duration: 100 };
    expect(["scaleX", "scaleY"].flatMap((field) => sampled({ scale }, field, [25]))).toEqual([1.5, 0.5]);
  });
});

describe("easing", () => {
  const eased = (name, times, direction = "normal") =>
    sampled({ scale: { values: [0, 1], duration: 1000, repeat: 1, ease: name, direction } }, "scaleX", times);
  const families = ["back", "bounce", "elastic"].flatMap((name) =>
    ["in", "out", "in-out"].map((way) => `${name}-${way}`),
  );
  const positions = ["start", "end", "jump-start", "jump-end", "jump-none", "jump-both"];

  test.each([
    ...["linear", "ease", "ease-in", "ease-out", "ease-in-out", "step-start", "step-end", "steps(4)"],
    ...["cubic-bezier(0.1, -0.6, 0.2, 1.8)", "cubic-bezier(0, 1, 0, 1)", "cubic-bezier(1, 0, 0, 1)"],
    ...positions.map((position) => `steps(5, ${position})`),
    ...families,
  ])("%s follows its definition, and a backward pass retraces it", (name) => {
    const times = every(25, 41);
    const values = times.map((time) => ease(name, time / 1000));
    expectClose(eased(name, times), values, 1e-4);
    expectClose(eased(name, times, "reverse"), values.toReversed(), 1e-4);
  });

  test.each([
    ["ease", 0.8024],
    ["ease-in", 0.3154],
    ["ease-out", 0.6846],
    ["back-in", -0.0877],
    ["bounce-out", 0.7656],
    ["elastic-out", 1.0156],
  ])("%s is at %d half-way", (name, value) => {
    expect(eased(name, [500])).toEqual([value]);
  });
});

describe("steps", () => {
  test.each([
    [3, "normal", [0, 1, 2, 0, 1, 2, 0, 1, 2, null]],
    [3, "reverse", [2, 1, 0, 2, 1, 0, 2, 1, 0, null]],
    [3, "alternate", [0, 1, 2, 1, 0, 1, 2, null]],
    [3, "alternate-reverse", [2, 1, 0, 1, 2, 1, 0, null]],
    [2, "alternate", [0, 1, 0, 1, null]],
    [1, "alternate", [0, 0, 0, null]],
  ])("%i steps in three %s passes, as frames, cells and jumps", (count, direction, expected) => {
    const times = every(100, expected.length);
    const passes = { repeat: 3, direction };
    const timed = { ...passes, duration: count * 100 };
    const points = every(1, count).map((x) => [x, 0]);
    const hiding = (layer, field) => sampled({ ...layer, onStop: "hide" }, field, times);
    expect(hiding({ frames: frames(count), playlist: passes }, "frame")).toEqual(expected);
    expect(hiding({ cells: { width: 16, height: 16, count, ...timed } }, "cell")).toEqual(expected);
    expect(hiding({ path: { points, jump: true, ...timed } }, "x")).toEqual(expected);
  });

  test("a boundary within 1e-6 ms counts as reached", () => {
    expect(sampled({ frames: frames(2) }, "frame", [100 - 1e-5, 100 - 5e-7, 200 - 1e-5, 200 - 5e-7])).toEqual(
      [0, 1, 1, 0],
    );
  });
});

describe("cells", () => {
  test.each([
    ["all of them by default", {}, [0, 2, 4, 6]],
    ["the rest after `first`", { first: 4 }, [4, 5, 6, 7]],
    ["`count` of them", { first: 1, count: 2 }, [1, 1, 2, 2]],
    ["an `order`", { order: [7, 0, 0, 3] }, [7, 0, 0, 3]],
    ["only whole ones", { width: 30, height: 20 }, [0, 0, 1, 1]],
    ["only the first without a duration", { first: 5, duration: undefined }, [5, 5, 5, 5]],
    ["none when disabled", { first: 5, enabled: false }, [0, 0, 0, 0]],
  ])("steps through %s", (_, options, expected) => {
    const cells = { width: 16, height: 16, duration: 400, ...options };
    expect(sampled({ cells }, "cell", every(100, 4))).toEqual(expected);
  });

  test.each([
    ["along rows", { first: 5 }, [8, 8]],
    ["along columns", { first: 5, along: "columns" }, [16, 8]],
    ["inside a margin and between spacing", { first: 4, margin: 2, spacing: 1 }, [11, 11]],
    ["with a margin and spacing for each axis", { first: 4, margin: [3, 1], spacing: [1, 2] }, [12, 11]],
  ])("cuts %s", (_, options, [left, top]) => {
    const dotted = image(32, 20, (x, y) => [0, 0, 0, x === left && y === top ? 255 : 0]);
    const player = playing(layerData({ cells: { width: 8, height: 8, ...options } }, dotted));
    expect(player.hitTest(0, 0)).toBe(true);
  });

  test("every frame must hold the cells used", () => {
    const unlike = [{ image: "sheet" }, { image: "sheet", rect: [0, 0, 16, 16] }];
    const cells = { width: 16, height: 16, duration: 100 };
    expect(() => layerData({ frames: unlike, cells })).toThrow(failure("invalid-data", "frame 1"));
  });
});

import { AnimationData } from "celwork";
import { expect, test } from "vitest";
import { image } from "../support/data.js";

function clipOf(layer) {
  const spec = { celwork: 1, images: { dot: "dot.png" }, clips: [{ name: "clip", layers: [layer] }] };
  const data = new AnimationData(spec, { "dot.png": image(4, 2) });
  return { data, clip: data.clips.get(0), layer: data.clips.get(0).layers.get(0) };
}

test("a layer's timing has the steps and keys of each channel that takes time", () => {
  const { clip, layer } = clipOf({
    delay: 50,
    frames: [10, 20, 40].map((duration) => ({ image: "dot", duration })),
    playlist: { direction: "alternate-reverse", repeat: 2 },
    fade: { values: [0, 1, 0], times: [0, 0.25, 1], duration: 200, direction: "alternate" },
    cells: { width: 2, height: 2, duration: 60, repeat: 3 },
    path: { points: "[[0, 0], [10, 0], [10, 30]]", speed: 100, repeat: 1 },
    rotate: { values: [90] },
    scale: { values: [1, 2], duration: 100, enabled: false },
  });
  expect(layer.timing).toEqual({
    freezeAt: Infinity,
    hideAt: Infinity,
    channels: {
      playlist: { pass: 70, period: 90, end: 130, items: [2, 1, 0, 1], times: [0, 40, 60, 70] },
      fade: { pass: 200, period: 400, end: Infinity, times: [0, 50, 200] },
      cells: { pass: 60, period: 60, end: 180, items: [0, 1], times: [0, 30] },
      path: { pass: 400, period: 400, end: 400, times: [0, 100, 400] },
    },
  });
  expect(clip.settled).toBe(450);
  layer.update({ onStop: "freeze", duration: 300 });
  expect([layer.timing.freezeAt, layer.timing.hideAt, clip.settled]).toEqual([130, 300, 0]);
});

test("a changed layer has no timing until its batch is over", () => {
  const { data, layer } = clipOf({ frames: [{ image: "dot" }] });
  data.batch(() => {
    layer.set("duration", 10);
    expect(() => layer.timing).toThrow("once the batch is over");
  });
  expect(layer.timing.hideAt).toBe(10);
});

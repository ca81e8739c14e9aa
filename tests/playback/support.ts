import { Player } from "celwork";
import { expect } from "vitest";
import { dataOf, frames, layerData } from "../support/data.js";

export const TYPES = ["event", "frame", "loop", "end", "skipped"];
export const STILL = { frames: [{ image: "sheet" }] };

/** A clip of `count` frames that loops. */
export function looping(name, count = 4, rest = {}, duration = 100) {
  return { name, layers: [{ frames: frames(count, duration) }], ...rest };
}

/** A clip of `count` frames that plays once. */
export function once(name, count = 4, rest = {}, duration = 100) {
  return { name, layers: [{ frames: frames(count, duration), playlist: { repeat: 1 } }], ...rest };
}

export const clipsData = (...clips) => dataOf({ clips });

/** A player whose clip starts at time 0, and that has had no update. */
export function playing(data, clip = undefined, options = {}) {
  const player = new Player(data, options);
  player.play(clip, { startTime: 0 });
  return player;
}

/** The list to which the player's events are added. */
export function listen(player, types = TYPES) {
  const events = [];
  for (const type of types) {
    player.on(type, (event) => events.push(event));
  }
  return events;
}

/** Events in short: "chime@0", "frame 2@200", "end walk@400". */
export function brief(events) {
  return events.map(({ type, name, clip, channel, frame, cell, time }) => {
    const subject = type === "end" ? clip : channel === "cells" ? `cell ${cell}` : frame;
    return `${name ?? `${type} ${subject}`}@${rounded(time)}`;
  });
}

/** The clip and the frame of its first layer, such as "walk 2", after an update if a time is given. */
export function shown(player, time = undefined) {
  if (time !== undefined) {
    player.update(time);
  }
  const { clip, layers } = player.showing;
  return `${clip} ${layers[0]?.frame}`;
}

const rounded = (value, places = 4) => Number(value.toFixed(places)) + 0;

/** One field of a shown layer, or of its matrix; null if the layer does not show. */
export function fieldOf(layer, field) {
  if (layer === undefined) {
    return null;
  }
  const [a, b, , d, x, y] = layer.matrix;
  const angle = (rounded((Math.atan2(b, a) * 180) / Math.PI, 6) + 360) % 360;
  return rounded({ ...layer, x, y, angle, scaleX: a, scaleY: d }[field]);
}

/** One field of a lone layer at each of the times. */
export function sampled(layer, field, times) {
  const player = playing(layerData(layer));
  return times.map((time) => {
    player.update(time);
    return fieldOf(player.showing.layers[0], field);
  });
}

/** `count` times, `step` apart, from 0. */
export const every = (step, count) => Array.from({ length: count }, (_, index) => index * step);

/** Like `toEqual`, but numbers may differ by the tolerance. */
export function expectClose(actual, expected, tolerance = 1e-5) {
  const snap = (value, goal) => {
    if (typeof value === "number") {
      return Math.abs(value - goal) <= tolerance ? goal : value;
    }
    if (Array.isArray(value)) {
      return value.map((item, index) => snap(item, goal?.[index]));
    }
    return typeof value === "object" && value !== null
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, snap(item, goal?.[key])]))
      : value;
  };
  expect(snap(actual, expected)).toEqual(expected);
}

export const failure = (code, text = "") =>
  expect.objectContaining({ name: "CelworkError", code, message: expect.stringContaining(text) });

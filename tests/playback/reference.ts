// A naive player, written from the format's rules: it walks every pass, step and clip from the start.
// It shares no code with the engine, and knows only polyline paths and frames that are the whole 64×32 sheet.
import { ease } from "./reference-easing.js";

const SLACK = 1e-6;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const enabled = (channel) => (channel?.enabled === false ? undefined : channel);

function isBackward({ direction = "normal" }, pass) {
  return direction.endsWith("reverse") !== (direction.startsWith("alternate") && pass % 2 === 1);
}

/** A channel that shows items, each a `{ value, duration }`, in turn. */
function stepped(channel, items) {
  function* walk() {
    let start = 0;
    for (let pass = 0; pass < (channel.repeat ?? Infinity); pass++) {
      const list = isBackward(channel, pass) ? items.toReversed() : [...items];
      if (pass > 0 && channel.direction?.startsWith("alternate") && list.length > 1) {
        list.shift();
      }
      for (const [index, item] of list.entries()) {
        yield { ...item, start, loops: pass > 0 && index === 0 };
        start += item.duration;
      }
    }
  }
  function stepsUpTo(time) {
    const steps = [];
    for (const step of walk()) {
      if (step.start > time + SLACK) {
        break;
      }
      steps.push(step);
    }
    return steps;
  }
  const stop = channel.repeat ? sum(stepsUpTo(Infinity).map((step) => step.duration)) : Infinity;
  return { stop, stepsUpTo, at: (time) => stepsUpTo(time).at(-1).value };
}

/** A channel whose value is `valueAt(fraction of the pass, whether the pass is backward)`. */
function continuous(channel, duration, valueAt) {
  const passes = channel.repeat ?? Infinity;
  function at(time) {
    let [pass, left] = [0, time];
    while (left + SLACK >= duration && pass + 1 < passes) {
      [pass, left] = [pass + 1, left - duration];
    }
    const fraction = Math.min(Math.max(left / duration, 0), 1);
    return valueAt(isBackward(channel, pass) ? 1 - fraction : fraction, isBackward(channel, pass));
  }
  return { stop: passes * duration, at };
}

/** Its values are [x, y] pairs, a number standing for both. */
function keyed(channel) {
  const values = channel.values.map((value) => (Array.isArray(value) ? value : [value, value]));
  if (values.length === 1) {
    return { at: () => values[0] };
  }
  const times = channel.times ?? values.map((_, index) => index / (values.length - 1));
  return continuous(channel, channel.duration, (fraction) => {
    const key = times.findLastIndex((time) => time <= fraction + 1e-9);
    if (key < 0 || key === times.length - 1) {
      return values[Math.max(key, 0)];
    }
    const name = Array.isArray(channel.ease) ? channel.ease[key] : (channel.ease ?? "linear");
    const share = ease(name, Math.max(fraction - times[key], 0) / (times[key + 1] - times[key]));
    return values[key].map((value, axis) => value + (values[key + 1][axis] - value) * share);
  });
}

function cells(channel) {
  const { width, height, first = 0, count = (64 / width) * (32 / height) - first } = channel;
  const order = channel.order ?? Array.from({ length: count }, (_, index) => first + index);
  const items = order.map((value) => ({ value, duration: channel.duration / order.length }));
  return channel.duration === undefined ? { at: () => order[0] } : stepped(channel, items);
}

/** Its values are [x, y, angle]. */
function path(channel) {
  const { points, duration, speed, durations } = channel;
  const dwells = points.map(([, , dwell = 0]) => dwell);
  if (channel.jump) {
    const share = (duration - sum(dwells)) / points.length;
    const items = points.map(([x, y], index) => ({ value: [x, y, 0], duration: dwells[index] + share }));
    return stepped(channel, items);
  }
  const targets = channel.closed ? [...points.slice(1), points[0]] : points.slice(1);
  const moves = targets.map(([x, y], index) => [x - points[index][0], y - points[index][1]]);
  const lengths = moves.map((move) => Math.hypot(...move));
  const pace = speed ? 1000 / speed : (duration - sum(dwells)) / sum(lengths);
  const travel = durations ?? lengths.map((length) => length * pace);
  const whole = sum(travel) + sum(dwells);
  return continuous(channel, whole, (fraction, backward) => {
    let left = ease(channel.ease ?? "linear", fraction) * whole - dwells[0];
    let index = 0;
    while (index + 1 < moves.length && left + SLACK >= travel[index] + dwells[index + 1]) {
      left -= travel[index] + dwells[index + 1];
      index++;
    }
    const share = Math.min(Math.max(left / travel[index], 0), 1);
    const [dx, dy] = moves[index];
    const angle = (Math.atan2(dy, dx) * 180) / Math.PI + (backward ? 180 : 0);
    return [points[index][0] + dx * share, points[index][1] + dy * share, channel.orient ? angle : 0];
  });
}

function readLayer(spec) {
  const playlist = (channel) => {
    const order = channel.order ?? [...spec.frames.keys()];
    const items = order.map((value) => ({ value, duration: spec.frames[value].duration ?? 100 }));
    return stepped(channel, items);
  };
  const given = { playlist: spec.frames.length > 1 ? {} : undefined, ...spec };
  const readers = Object.entries({ playlist, fade: keyed, cells, path, rotate: keyed, scale: keyed });
  const channels = Object.fromEntries(
    readers.filter(([name]) => enabled(given[name])).map(([name, read]) => [name, read(given[name])]),
  );
  const stops = Object.values(channels).flatMap((channel) => channel.stop ?? []);
  const firstStop = Math.min(...stops);
  const onStop = firstStop === Infinity ? "hold" : (spec.onStop ?? "hold");
  const gone = Math.min(spec.duration ?? Infinity, onStop === "hide" ? firstStop : Infinity);
  const frozen = onStop === "freeze" ? firstStop : Infinity;
  const rests = onStop === "hold" ? Math.max(0, ...stops) : firstStop;
  const delay = spec.delay ?? 0;
  return { spec, channels, delay, gone, frozen, end: delay + (spec.duration === undefined ? rests : gone) };
}

function layerAt({ spec, channels, delay, gone, frozen }, index, clipTime) {
  if (clipTime + SLACK < delay || clipTime + SLACK >= delay + gone) {
    return [];
  }
  const value = (name, otherwise) => channels[name]?.at(Math.min(clipTime - delay, frozen)) ?? otherwise;
  const frame = value("playlist", 0);
  const [pathX, pathY, heading] = value("path", [0, 0, 0]);
  const [scaleX, scaleY] = value("scale", [1, 1]);
  const radians = ((value("rotate", [0])[0] + heading) * Math.PI) / 180;
  const about = (channel, [x, y], change) => {
    const [centerX, centerY] = enabled(channel)?.center ?? [0, 0];
    const [movedX, movedY] = change(x - centerX, y - centerY);
    return [movedX + centerX, movedY + centerY];
  };
  const [offset, origin] = [spec.frames[frame].offset ?? [0, 0], spec.origin ?? [0, 0]];
  const [sin, cos] = [Math.sin(radians), Math.cos(radians)];
  const place = (u, v) => {
    const scaled = about(spec.scale, [u + offset[0], v + offset[1]], (x, y) => [x * scaleX, y * scaleY]);
    const turned = about(spec.rotate, scaled, (x, y) => [x * cos - y * sin, x * sin + y * cos]);
    return [turned[0] + origin[0] + pathX, turned[1] + origin[1] + pathY];
  };
  const [[e, f], across, down] = [place(0, 0), place(1, 0), place(0, 1)];
  const matrix = [across[0] - e, across[1] - f, down[0] - e, down[1] - f, e, f];
  const alpha = spec.blend === "copy" ? 1 : Math.min(Math.max(value("fade", [1])[0], 0), 1);
  return [{ index, name: spec.name ?? null, frame, cell: value("cells", 0), alpha, matrix }];
}

/** A layer's events up to a clip time. A step counts only if it is ever shown. */
function layerEvents(layer, index, until, handsOver) {
  const { spec, channels, delay, frozen } = layer;
  const events = [];
  const stepsOf = (channel) =>
    (channels[channel]?.stepsUpTo?.(Math.min(until - delay, frozen)) ?? []).flatMap((step) => {
      const time = delay + step.start;
      const [picture] = layerAt(layer, index, time);
      return picture && !(handsOver && time + SLACK >= until) ? [{ ...picture, ...step, time }] : [];
    });
  for (const channel of ["playlist", "cells"]) {
    for (const { time, frame, cell, start, loops } of stepsOf(channel)) {
      const types = [...(loops ? ["loop"] : []), ...(start > 0 ? ["frame"] : [])];
      events.push(...types.map((type) => ({ type, time, layer: index, channel, frame, cell })));
    }
  }
  const lone = delay <= until + SLACK ? [{ time: delay, frame: 0 }] : [];
  for (const { time, frame } of channels.playlist ? stepsOf("playlist") : lone) {
    const { event: name, userData = 0 } = spec.frames[frame];
    events.push(...(name ? [{ type: "event", time, name, userData, layer: index, frame }] : []));
  }
  return events;
}

export function lengthOf(clip) {
  return clip.duration ?? Math.max(0, ...clip.layers.map((layer) => readLayer(layer).end));
}

/** What a player shows at a time since `play`, and every event up to then. */
export function simulate({ clips, tick }, name, time) {
  const events = [];
  let left = tick ? Math.floor(time / tick) * tick : time;
  let start = 0;
  for (let clip = clips.find((other) => other.name === name); ; ) {
    const layers = clip.layers.map(readLayer);
    const length = lengthOf(clip);
    const ends = left + SLACK >= length;
    const handsOver = ends && clip.next !== undefined;
    const until = Math.max(Math.min(left, length), 0);
    const due = [
      ...(clip.events ?? [])
        .filter(({ at }) => at <= until + SLACK)
        .map(({ at, name, userData = 0 }) => ({ type: "event", time: at, name, userData })),
      ...layers.flatMap((layer, index) => layerEvents(layer, index, until, handsOver)),
      ...(ends ? [{ type: "end", time: length }] : []),
    ].sort((first, second) => (Math.abs(first.time - second.time) < SLACK ? 0 : first.time - second.time));
    events.push(...due.map((event) => ({ ...event, clip: clip.name, time: start + event.time })));
    if (!handsOver) {
      const shown = layers.flatMap((layer, index) => layerAt(layer, index, until));
      const showing = { clip: clip.name, time: until, layers: shown };
      return { showing, events, state: ends ? "finished" : "playing" };
    }
    [left, start] = [left - length, start + length];
    clip = clips.find((other) => other.name === clip.next);
  }
}

import * as v from "valibot";
import { LIMITS } from "../../base/limits.js";
import { DIRECTIONS } from "../../time/passes.js";
import type { ChannelName, ChannelSpec } from "../channel-spec.js";
import { expandCells, expandFade, expandPath, expandRotate, expandScale } from "./compact.js";
import {
  choice,
  coordinate,
  delay,
  duration,
  type Exactly,
  either,
  extent,
  fields,
  flag,
  fraction,
  list,
  numberFrom,
  pixels,
  point,
  pointWith,
  text,
  tuple,
  wholeFrom,
} from "./parts.js";
import { orCompact } from "./text-forms.js";

/** In the order of their numbers, 1 to 6. */
export const CHANNELS = ["playlist", "fade", "cells", "path", "rotate", "scale"] as const;

/** Its name is checked later, since add-ins bring their own. */
export const easing = v.pipe(text, v.minLength(1, "must not be empty"));
const index = wholeFrom(0, LIMITS.pixels);
const order = list(index, 1, LIMITS.steps);
const gap = either(Array.isArray, tuple("[x, y]", [pixels, pixels]), pixels);

export const passes = wholeFrom(1, 1e9, "a number of passes from 1 to 1e9 (leave it out to repeat forever)");

const switches = {
  repeat: v.optional(passes),
  direction: v.optional(choice(DIRECTIONS)),
  enabled: v.optional(flag),
};

const keyed = {
  times: v.optional(list(fraction, 1, LIMITS.steps)),
  duration: v.optional(duration),
  ease: v.optional(either(Array.isArray, list(easing, 0, LIMITS.steps), easing)),
  ...switches,
};

const playlist = { order: v.optional(order), ...switches };

const fade = { values: list(fraction, 1, LIMITS.steps), ...keyed };

const cells = {
  width: extent,
  height: extent,
  along: v.optional(choice(["rows", "columns"])),
  margin: v.optional(gap),
  spacing: v.optional(gap),
  first: v.optional(index),
  count: v.optional(wholeFrom(1, LIMITS.steps)),
  order: v.optional(order),
  duration: v.optional(duration),
  ...switches,
};

const path = {
  points: v.optional(list(pointWith(delay, "dwell"), 1, LIMITS.steps)),
  svg: v.optional(text),
  closed: v.optional(flag),
  jump: v.optional(flag),
  orient: v.optional(flag),
  duration: v.optional(duration),
  speed: v.optional(numberFrom(1e-6, 1e12, "a speed above 0, in pixels a second")),
  durations: v.optional(list(duration, 1, LIMITS.steps)),
  ease: v.optional(easing),
  ...switches,
};

const rotate = {
  values: list(coordinate, 1, LIMITS.steps),
  center: v.optional(point),
  ...keyed,
};

const scale = {
  values: list(either(Array.isArray, point, coordinate), 1, LIMITS.steps),
  center: v.optional(point),
  ...keyed,
};

/** The fields of each channel, in the order in which they are saved. */
export const CHANNEL_ENTRIES = { playlist, fade, cells, path, rotate, scale };

export const CHANNEL_SCHEMAS: {
  [Name in ChannelName]: Exactly<ChannelSpec<Name>, (typeof CHANNEL_ENTRIES)[Name]>;
} = {
  playlist: fields(playlist),
  fade: orCompact(fields(fade), expandFade),
  cells: orCompact(fields(cells), expandCells),
  path: orCompact(fields(path), expandPath),
  rotate: orCompact(fields(rotate), expandRotate),
  scale: orCompact(fields(scale), expandScale),
};

import { CelworkError } from "../../base/errors.js";
import type { Point } from "../../base/geometry.js";
import { LIMITS } from "../../base/limits.js";
import { DEFAULT_FRAME_DURATION } from "../../model/channel-steps.js";
import { movedMarks } from "../flatten/flat-animation.js";
import {
  type AtlasClip,
  type AtlasFormat,
  type AtlasFrame,
  type PackedAtlas,
  pivotOf,
  type TextFile,
} from "./atlas.js";
import { describeFrame, jsonFile } from "./frame-table.js";
import { firstPass, loops, tidyTime, turns, unroll } from "./playing.js";

/** The JSON that Aseprite exports. Its frames are named by number, as Phaser's `load.aseprite` needs. */
export const asepriteFormat: AtlasFormat = {
  title: "Aseprite's JSON",
  holds: ["stopping", "sockets", "boxes"],
  isOneCanvas: true,
  write,
};

type Frame = Pick<AtlasFrame, "sprite" | "duration" | "sockets" | "boxes">;

interface Slice {
  readonly name: string;
  readonly keys: readonly { frame: number; bounds: Point & { w: number; h: number }; pivot?: Point }[];
}

const ANCHOR_NAMES = ["pivot", "origin", "anchor"];

function write(atlas: PackedAtlas): TextFile[] {
  const runs = atlas.clips.map(runOf);
  // Data from Aseprite has its whole timeline as "all", and each tag is a stretch of that.
  const all = runs.find((run) => run.name === "all");
  const whole = all?.frames.map(keyOf) ?? [];
  const timeline: Frame[] = [...(all?.frames ?? [])];
  const tags = runs.map(({ name, frames, direction, repeat }) => {
    let from = findStretch(whole, frames.map(keyOf));
    if (from < 0) {
      from = timeline.length;
      for (const frame of frames) timeline.push(frame);
    }
    return { name, from, to: from + frames.length - 1, direction, repeat: repeat?.toString() };
  });
  const shown = new Set(timeline.map((frame) => frame.sprite));
  for (const sprite of atlas.sprites.filter((sprite) => !shown.has(sprite))) {
    timeline.push({ sprite, duration: DEFAULT_FRAME_DURATION });
  }
  if (timeline.length > LIMITS.steps) {
    throw new CelworkError(
      "limit-exceeded",
      `the timeline would pass the limit of ${LIMITS.steps} frames; pack fewer clips`,
    );
  }
  if (atlas.sprites.some(({ isGiven }) => isGiven)) {
    atlas.warn("Aseprite's JSON numbers its frames, so the sprites' names are left out");
  }
  const isImplied =
    tags.length > 1 && all?.frames.length === timeline.length && all.direction === "forward" && !all.repeat;

  const [{ name: image, width: w, height: h }] = atlas.pages;
  const frames = timeline.map(({ sprite, duration }, index) => ({
    filename: String(index),
    ...describeFrame(atlas, { sprite, duration: tidyTime(duration) }),
  }));
  const meta = {
    app: "Celwork, in the form of https://www.aseprite.org/",
    image,
    format: "RGBA8888",
    size: { w, h },
    scale: "1",
    frameTags: tags.filter(({ name }) => name !== "all" || !isImplied),
    slices: withPivot(slicesOf(timeline), atlas),
  };
  return [jsonFile(atlas.fileName, { frames, meta })];
}

function runOf(clip: AtlasClip): {
  name: string;
  frames: readonly Frame[];
  direction: string;
  repeat?: number;
} {
  const { name, repeat, frames } = clip;
  if (repeat !== undefined && loops(clip)) {
    return { name, frames: unroll(clip), direction: "forward" };
  }
  // Phaser does not know "pingpong_reverse", so the frames are turned round instead.
  return turns(clip)
    ? { name, frames: firstPass(clip), direction: "pingpong", repeat }
    : { name, frames, direction: clip.direction === "reverse" ? "reverse" : "forward", repeat };
}

function keyOf({ sprite, duration, sockets, boxes }: Frame): string {
  return JSON.stringify([sprite.name, tidyTime(duration), sockets, boxes]);
}

/** Only the first place where it could start is tried; -1 if it is not there. */
function findStretch(whole: readonly string[], part: readonly string[]): number {
  const from = whole.indexOf(part[0]);
  return from >= 0 && part.every((key, index) => whole[from + index] === key) ? from : -1;
}

/** The first slice with one of the anchor's names gives the pivot, so one goes in front unless that is right already. */
function withPivot(slices: Slice[], atlas: PackedAtlas): Slice[] {
  const [sprite] = atlas.sprites;
  const [x, y] = pivotOf(sprite);
  const rival = slices.find(({ name }) => ANCHOR_NAMES.includes(name.trim().toLowerCase()));
  const isRight =
    rival?.keys.every(({ bounds, pivot }) => pivot && bounds.x + pivot.x === x && bounds.y + pivot.y === y) ??
    (x === 0 && y === 0);
  const name = ANCHOR_NAMES.find((free) => slices.every((slice) => slice.name !== free)) ?? ANCHOR_NAMES[0];
  const bounds = { x: 0, y: 0, w: sprite.box.width, h: sprite.box.height };
  return isRight ? slices : [{ name, keys: [{ frame: 0, bounds, pivot: { x, y } }] }, ...slices];
}

/** A box is a slice's bounds, and a socket its pivot. A key with no area hides the slice. */
function slicesOf(timeline: readonly Frame[]): Slice[] {
  const marks = timeline.map((frame) => {
    const { sockets, boxes } = movedMarks(frame, -frame.sprite.box.x, -frame.sprite.box.y);
    return { sockets: new Map(Object.entries(sockets ?? {})), boxes: new Map(Object.entries(boxes ?? {})) };
  });
  const names = new Set(marks.flatMap(({ sockets, boxes }) => [...boxes.keys(), ...sockets.keys()]));
  return [...names].map((name) => {
    const states = marks.map(({ sockets, boxes }) => {
      const socket = sockets.get(name);
      const [x, y, w, h] = boxes.get(name) ?? (socket ? [socket[0], socket[1], 1, 1] : [0, 0, 0, 0]);
      return { bounds: { x, y, w, h }, pivot: socket && { x: socket[0] - x, y: socket[1] - y } };
    });
    const texts = states.map((state) => JSON.stringify(state));
    const keys = states.map((state, frame) => ({ frame, ...state }));
    return { name, keys: keys.filter(({ frame }) => texts[frame] !== texts[frame - 1]) };
  });
}

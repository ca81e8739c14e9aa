import { type AnimationData, Player, type Rect } from "celwork";
import type { Edits } from "../state/editor.js";

/** Moments at which a clip's motion is measured, besides those at which a frame or a cell starts. */
const SAMPLES = 720;

/**
 * The least area of clip space that holds a canvas and all that a clip covers, or undefined if the canvas does so
 * already. `from` and `to` are milliseconds; without `to`, it is until the clip has looped once.
 */
export function areaToFit(
  data: AnimationData,
  [width, height]: readonly [number, number],
  { clip, from = 0, to }: { readonly clip?: string; readonly from?: number; readonly to?: number },
): Rect | undefined {
  const player = new Player(data, { anchor: [0, 0] });
  player.play(clip);
  player.pause();
  let [left, top, right, bottom] = [0, 0, width, height];
  for (const time of timesToMeasure(data, player.clip, from, to)) {
    player.seek(time);
    const box = player.bounds;
    if (box.width > 0) {
      [left, top] = [Math.min(left, box.x), Math.min(top, box.y)];
      [right, bottom] = [Math.max(right, box.x + box.width), Math.max(bottom, box.y + box.height)];
    }
  }
  player.dispose();
  const area = { x: left, y: top, width: right - left, height: bottom - top };
  return area.width > width || area.height > height ? area : undefined;
}

function timesToMeasure(data: AnimationData, name: string | undefined, from: number, to?: number): number[] {
  // The export goes on through each `next`, until a clip comes round again.
  const chain = new Set([data.clips.find({ name })]);
  const starts: number[] = [];
  let length = 0;
  for (const clip of chain) {
    for (const layer of clip?.layers ?? []) {
      const { playlist, cells } = layer.timing.channels;
      const steps = [0, ...(playlist?.times ?? []), ...(cells?.times ?? [])];
      starts.push(...steps.map((time) => length + layer.get("delay") + time));
    }
    if (clip !== undefined) {
      length += clip.length < Infinity ? clip.length : clip.settled + clip.period;
      chain.add(data.clips.find({ name: clip.get("next") ?? clip.name }));
    }
  }
  const end = to ?? from + length;
  const even = Array.from({ length: SAMPLES }, (_, index) => from + ((end - from) * index) / SAMPLES);
  return [...new Set([...even, ...starts.filter((time) => time >= from && time < end)])];
}

/** Makes an area the canvas. The anchor moves with the layers and the bones, so a game shows each clip where it did. */
export function fitCanvas({ x, y, width, height }: Rect): Edits {
  return (data) => {
    data.size = [width, height];
    if (x !== 0 || y !== 0) {
      data.anchor = [data.anchor[0] - x, data.anchor[1] - y];
      for (const bone of [...(data.skeleton?.bones ?? [])].filter(isRoot)) {
        bone.update({ x: bone.get("x") - x, y: bone.get("y") - y });
      }
      for (const layer of [...data.clips].flatMap((clip) => [...clip.layers]).filter(isRoot)) {
        const [across, down] = layer.get("origin");
        layer.set("origin", [across - x, down - y]);
      }
    }
  };
}

/** A child follows its parent. */
function isRoot(part: { get(field: "parent"): string | undefined }): boolean {
  return part.get("parent") === undefined;
}

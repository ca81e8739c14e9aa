import { type AnimationData, Player, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import sharp from "sharp";
import type { SheetJob } from "./bake-page.js";
import { median } from "./report.js";

export interface Agreement {
  /** Intersection over union of the silhouettes, 0..1: of the whole sheet, and of its worst frame. */
  readonly overlap: number;
  readonly worst: number;
  /** The median difference of the colour channel that differs most, out of 255, where both are opaque. */
  readonly colorError: number;
}

/** A silhouette is the pixels that are at least half covered, however a half is rounded. */
const HALF = 127;

/** Plays baked data as a game would, and compares it with the sheet that three.js drew. */
export async function compareSheet(data: AnimationData, job: SheetJob, png: Uint8Array): Promise<Agreement> {
  const [width, height] = job.size;
  const sheet = await sharp(png).ensureAlpha().raw().toBuffer();
  const stage = new Stage({ width, height });
  const player = stage.add(new Player(data, { x: job.anchor[0], y: job.anchor[1] }));
  const renderer = new SoftwareRenderer();
  const frames: { both: number; either: number }[] = [];
  const errors: number[] = [];
  for (const [row, heading] of job.headings.entries()) {
    for (const [column, time] of job.times.entries()) {
      player.heading = heading;
      // A millisecond into the frame, clear of its boundary.
      player.play(job.clip, { startTime: -time - 1 });
      stage.update(0);
      stage.draw(renderer);
      const ours = renderer.toImage().data;
      const frame = { both: 0, either: 0 };
      for (let at = 0; at < ours.length; at += 4) {
        const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
        const there = (((row * height + y) * job.times.length + column) * width + x) * 4;
        const alphas = [ours[at + 3], sheet[there + 3]];
        frame.both += Number(Math.min(...alphas) >= HALF);
        frame.either += Number(Math.max(...alphas) >= HALF);
        if (Math.min(...alphas) === 255) {
          errors.push(
            Math.max(...[0, 1, 2].map((channel) => Math.abs(ours[at + channel] - sheet[there + channel]))),
          );
        }
      }
      frames.push(frame);
    }
  }
  const total = (part: "both" | "either"): number => frames.reduce((sum, frame) => sum + frame[part], 0);
  return {
    overlap: total("both") / total("either"),
    worst: Math.min(...frames.map(({ both, either }) => both / either)),
    colorError: median(errors),
  };
}

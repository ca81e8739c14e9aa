import { finite, flag, whole } from "../base/arguments.js";
import { CelworkError, grouped, plural } from "../base/errors.js";
import type { JobControls } from "../base/job.js";
import { LIMITS } from "../base/limits.js";
import { flatAtlas } from "../export/pack/flat-atlas.js";
import { type AtlasSettings, filesOf, type PendingFile } from "../export/pack/pack-atlas.js";
import { PageRoom } from "../export/pack/page-room.js";
import { celworkAtlas } from "../export/pack/write-celwork.js";
import type { RigData } from "../rig/rig-data.js";
import { FrameStore } from "./frame-store.js";
import type { BakeHost } from "./host.js";
import { BAKE_LIMITS } from "./limits.js";
import type { BakeSheetOptions } from "./options.js";
import { projectSocket } from "./plan/camera.js";
import { type ClipPlan, frameTimesOf, planClips } from "./plan/clip-plans.js";
import { SHADOW_LAYER } from "./plan/equipment.js";
import type { Framing } from "./plan/framing.js";
import type { ClipTime } from "./plan/posed-model.js";
import { ALL_BLANK, SceneBuilder } from "./plan/scene-builder.js";
import type { Camera, RasterPose } from "./raster/scene.js";
import { type Job, RasterPool } from "./raster-pool.js";
import { flatClips, layeredClip, sheetClips } from "./sheet-clips.js";
import { type HeldFrame, type SheetLayer, SheetLayers } from "./sheet-layers.js";

/** What a bake made. Each `Output` is one file. */
export interface BakedSheet<Output> extends Framing {
  /** The pages come first, and the main file last. */
  readonly files: readonly Output[];
  /** The point of the model that lies at the anchor. */
  readonly pivot: readonly [number, number, number];
  /** How many were drawn, in all clips and headings. */
  readonly frames: number;
  /** The clips that stop at their end. The others loop. */
  readonly once: readonly string[];
  /** What was odd about the model or its clips, and what the format cannot hold. */
  readonly warnings: readonly string[];
}

interface JobShape {
  readonly directions: number;
  readonly layerCount: number;
  /** Whether the format has them. If not, each is a clip. */
  readonly hasLayers: boolean;
}

const DEFAULT_SIDE = 128;
/** A task is one pose from at most this many sides. With more, threads would idle while the last ones are drawn. */
const HEADINGS_IN_A_TASK = 2;

/** Bakes a model into the files of an atlas. The job is checked before drawing, and its fit on the pages as it goes. */
export async function bakeSheet(
  rig: RigData,
  settings: AtlasSettings,
  options: BakeSheetOptions & JobControls,
  host: BakeHost,
): Promise<BakedSheet<PendingFile>> {
  const headings = headingsOf(options);
  const hasNormals = flag(options.normals ?? false, "normals");
  const builder = new SceneBuilder(rig, options, headings);
  const { model, sockets } = builder;
  const plans = await planClips(model, options, host);
  const leastSize = options.size ?? (options.pixelsPerUnit ? [1, 1] : [DEFAULT_SIDE, DEFAULT_SIDE]);
  const layerCount = 1 + model.pieces.length + (options.shadow ? 1 : 0);
  const shape = { directions: headings.length, layerCount, hasLayers: settings.format === undefined };
  const frameCount = checkJob(plans, shape, leastSize);

  const poses = plans.flatMap((plan, number) =>
    frameTimesOf(plan).map((clipTime) => ({ ...clipTime, plan: number })),
  );
  const built = await builder.build(poses, DEFAULT_SIDE, host);
  const { framing, cameras } = built;
  checkJob(plans, shape, framing.size);
  const [width, height] = framing.size;
  const room = new PageRoom(settings, { width, height });

  const scene = { ...built.scene, hasNormals };
  const pool = new RasterPool({ scene, ...tasksOf(builder, poses, cameras), frameCount }, options, host);
  const store = new FrameStore({ x: 0, y: 0, width, height }, !scene.look.isCrisp);
  const sorter = new SheetLayers(model.pieces, settings.format?.title, (picture) => {
    const image = store.trim(picture);
    room.admit(image.bitmap);
    return image;
  });
  const layers: SheetLayer[][][] = [];
  /** The frames of the clip that is being drawn, by heading. */
  let drawn = headings.map((): HeldFrame[] => []);
  let done = 0;
  options.onProgress?.(0, frameCount);
  for await (const frames of pool.pictures()) {
    const pose = poses[Math.floor(done / cameras.length)];
    const matrices = model.socketsAt(pose, sockets);
    for (const frame of frames) {
      const direction = done++ % cameras.length;
      const positions = sockets.map(
        (name, index) => [name, projectSocket(cameras[direction], matrices[index])] as const,
      );
      drawn[direction].push(
        sorter.hold(frame, sockets.length > 0 ? Object.fromEntries(positions) : undefined),
      );
    }
    const plan = plans[pose.plan];
    if (drawn[headings.length - 1].length === plan.frameCount) {
      layers.push(drawn.map((own) => sorter.of(own, plan.frameDuration)));
      drawn = headings.map(() => []);
    }
    options.onProgress?.(done, frameCount);
  }
  const shows = ({ name, frames }: SheetLayer): boolean =>
    name !== SHADOW_LAYER && frames.some(({ image }) => image.bitmap !== undefined);
  if (!layers.flat(2).some(shows)) {
    throw new CelworkError("invalid-data", ALL_BLANK);
  }

  const clips = sheetClips(plans, headings, layers);
  const sheet = {
    label: settings.stem,
    anchor: framing.anchor,
    size: [width, height] as [number, number],
    sprites: new Map(),
  };
  const warnings = [...model.warnings, ...sorter.warnings];
  const atlas = settings.format
    ? flatAtlas([{ ...sheet, clips: flatClips(clips) }], settings.format, warnings)
    : celworkAtlas([{ ...sheet, clips: clips.map(layeredClip) }], warnings);
  const files = filesOf(atlas, settings, hasNormals ? store.normalMaps : undefined);
  const once = plans.filter((plan) => !plan.loops).map((plan) => plan.name);
  return { ...framing, pivot: model.pivot, once, frames: frameCount, files, warnings };
}

function tasksOf(
  builder: SceneBuilder,
  clipTimes: readonly ClipTime[],
  cameras: readonly Camera[],
): Pick<Job, "taskCount" | "taskAt"> {
  const tasksEach = Math.ceil(cameras.length / HEADINGS_IN_A_TASK);
  let latest: { readonly clipTime: ClipTime; readonly pose: RasterPose } | undefined;
  return {
    taskCount: clipTimes.length * tasksEach,
    taskAt(index) {
      const clipTime = clipTimes[Math.floor(index / tasksEach)];
      if (latest?.clipTime !== clipTime) {
        latest = { clipTime, pose: builder.pose(clipTime) };
      }
      const first = (index % tasksEach) * HEADINGS_IN_A_TASK;
      return { pose: latest.pose, cameras: cameras.slice(first, first + HEADINGS_IN_A_TASK) };
    },
  };
}

function headingsOf({ directions = 8, heading = 0 }: BakeSheetOptions): number[] {
  const first = (finite(heading, "heading") % 360) + 360;
  const length = whole(directions, "directions", 1, BAKE_LIMITS.directions);
  return Array.from({ length }, (_, index) => Number(((first + (index * 360) / length) % 360).toFixed(6)));
}

/** Gives the number of frames. */
function checkJob(
  plans: readonly ClipPlan[],
  { directions, layerCount, hasLayers }: JobShape,
  size: readonly number[],
): number {
  const frames = plans.reduce((sum, plan) => sum + plan.frameCount * directions, 0);
  const excess = [
    [plans.length * directions * (hasLayers ? 1 : layerCount), LIMITS.clips - 1, "clips"],
    [frames * layerCount, BAKE_LIMITS.frames, "frames"],
    [frames * size[0] * size[1], BAKE_LIMITS.pixels, "pixels"],
  ] as const;
  for (const [count, limit, unit] of excess) {
    if (count > limit) {
      const job = `${plural(frames, "frame")} in ${plural(plans.length * directions, "clip")}${layerCount > 1 ? `, with ${layerCount} layers each` : ""}`;
      const reason = `the bake would make ${job}, past the limit of ${grouped(limit)} ${unit} in all`;
      const mend = "ask for fewer clips, directions or frames, or a smaller size";
      throw new CelworkError("limit-exceeded", `${reason}; ${mend}`);
    }
  }
  return frames;
}

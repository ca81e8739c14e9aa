import { finite, knownOptions, refuse } from "../base/arguments.js";
import type { RgbaImage } from "../base/rgba-image.js";
import type { RigData } from "../rig/rig-data.js";
import type { RigPlayer } from "../rig/rig-player.js";
import type { BakeHost } from "./host.js";
import { LOOK_OPTIONS, type LookOptions, type ModelOptions } from "./options.js";
import { paletteFor } from "./palette/palette-for.js";
import { axesFor, pixelOf } from "./plan/camera.js";
import { checkFraming } from "./plan/framing.js";
import { readLook } from "./plan/look.js";
import { checkRasterBytes, partsOf } from "./plan/parts.js";
import { PosedModel } from "./plan/posed-model.js";
import { Rasteriser } from "./raster/rasteriser.js";
import { reframe } from "./raster/reframe.js";
import type { Camera, RasterScene } from "./raster/scene.js";
import { SceneMemory } from "./raster/scene-memory.js";

/** What a viewer draws of a model, and how it is shaded. */
export interface ViewRigOptions
  extends Pick<ModelOptions, "attach" | "hide" | "hideMeshes" | "only" | "forward" | "inPlace">,
    LookOptions {}

/** An orthographic camera. What lies outside its picture is cropped. */
export interface RigCamera extends Pick<ModelOptions, "view" | "pitch"> {
  /** The picture's width and height, up to 4096 pixels. */
  readonly size: readonly [number, number];
  /** Degrees: 0 faces right and 90 faces the viewer. Default 45. */
  readonly heading?: number;
  /** The point of the world at the picture's centre. Default: the middle of the rest pose. */
  readonly target?: readonly [number, number, number];
  /** Pixels for each unit of the model. Default: the rest pose fits from every side. */
  readonly pixelsPerUnit?: number;
  /** Samples along each side of a pixel: 1..8. Give 1 while the view moves. Default: the viewer's. */
  readonly supersample?: number;
}

/** A picture on a clear background. It is the caller's to keep. */
export interface RigPicture extends RgbaImage {
  /** The pixel of a point `[x, y, z]` of the world, such as a bone's. It may lie outside the picture. */
  project(point: ArrayLike<number>): [number, number];
}

/** A model that is ready to be drawn. It holds only memory, so there is nothing to dispose of. */
export interface RigViewer {
  /** Poses the model. Its `transform` starts out putting the pivot at the world's origin, so the ground is y = 0. */
  readonly player: RigPlayer;
  /**
   * Draws the model as `player` stands. It stays ready for the two latest pairs of `size` and `supersample`, and a new
   * pair takes longer the first time.
   */
  draw(camera: RigCamera): RigPicture;
}

/** A viewer switches between few samples, while it moves, and many. Each has its own copy of the textures. */
const RASTERISERS_KEPT = 2;
const CAMERA_OPTIONS = ["size", "heading", "view", "pitch", "target", "pixelsPerUnit", "supersample"];

export async function openViewer(rig: RigData, options: ViewRigOptions, host: BakeHost): Promise<RigViewer> {
  knownOptions(options, ["attach", "hide", "hideMeshes", "only", "forward", "inPlace", ...LOOK_OPTIONS]);
  const wanted = readLook(options);
  const model = new PosedModel(rig, options);
  const parts = await partsOf(model.meshes, host);
  const style = await paletteFor(model, parts, { look: wanted, shadow: undefined }, options, host);
  const { min, max } = model.player.bounds;
  const middle = min.map((low, axis) => (low + max[axis]) / 2);
  const diameter = Math.hypot(...min.map((low, axis) => max[axis] - low)) || 1;
  // A rasteriser's memory is laid out for one size and one number of samples. The latest comes first.
  let kept: { readonly key: string; readonly rasteriser: Rasteriser }[] = [];

  function rasteriserFor(scene: RasterScene): Rasteriser {
    const key = String([scene.width, scene.height, scene.look.supersample]);
    let entry = kept.find((other) => other.key === key);
    if (entry === undefined) {
      checkRasterBytes(new SceneMemory(scene).bytes);
      entry = { key, rasteriser: new Rasteriser(scene) };
    }
    kept = [entry, ...kept.filter((other) => other !== entry)].slice(0, RASTERISERS_KEPT);
    return entry.rasteriser;
  }

  function draw(given: RigCamera): RigPicture {
    knownOptions(given, CAMERA_OPTIONS);
    checkFraming(given);
    const [width, height] = given.size ?? refuse("size", "[width, height]", given.size);
    const { supersample } = readLook({ supersample: given.supersample ?? style.look.supersample });
    const look = { ...style.look, supersample };
    const axes = axesFor(finite(given.heading ?? 45, "heading"), { ...given, forward: options.forward });
    const scale = given.pixelsPerUnit ?? Math.min(width, height) / diameter;
    const [x, y] = pixelOf({ axes, scale, anchor: [0, 0] }, checkPoint(given.target ?? middle));
    const camera: Camera = { axes, scale, anchor: [width / 2 - x, height / 2 - y] };
    const rasteriser = rasteriserFor({
      ...style,
      parts,
      look,
      width,
      height,
      hasNormals: false,
      pieceCount: 0,
    });
    const [{ body: picture }] = rasteriser.draw({ pose: model.pose(), cameras: [camera] });
    const data = new Uint8ClampedArray(
      reframe(picture.colors, picture, { x: 0, y: 0, width, height }).buffer,
    );
    return { width, height, data, project: (point) => pixelOf(camera, point) };
  }
  return { player: model.player, draw };
}

function checkPoint(point: readonly number[]): readonly number[] {
  const isSound = Array.isArray(point) && point.length === 3 && point.every(Number.isFinite);
  return isSound ? point : refuse("target", "[x, y, z]", point);
}

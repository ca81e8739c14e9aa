import { whole } from "../../base/arguments.js";
import type { RigData } from "../../rig/rig-data.js";
import type { BakeHost } from "../host.js";
import { BAKE_LIMITS } from "../limits.js";
import type { LookOptions, ModelOptions } from "../options.js";
import type { Camera, Look, RasterScene } from "../raster/scene.js";
import type { Axes } from "./camera.js";
import { checkFraming, type Framing, type FramingOptions, findShrinking, frame } from "./framing.js";
import { readLook } from "./look.js";
import { knownSockets } from "./names.js";
import { checkTriangles, partsOf } from "./parts.js";
import { type Moment, Puppet } from "./puppet.js";
import { measureReaches, reachOfAll } from "./reach.js";

interface SetUpOptions extends ModelOptions, LookOptions, FramingOptions {
  readonly sockets?: readonly string[];
  readonly signal?: AbortSignal;
}

export const ALL_BLANK =
  "every frame of the model is blank: its faces point away, are transparent, or are too thin at this size";

/** A model, checked and ready to be drawn: what baking and filming share. */
export class SetUp {
  readonly puppet: Puppet;
  readonly sockets: readonly string[];
  private readonly look: Look;

  constructor(
    rig: RigData,
    private readonly options: SetUpOptions,
  ) {
    this.look = readLook(options);
    checkFraming(options);
    whole(options.workers ?? 1, "workers", 1, BAKE_LIMITS.workers);
    this.puppet = new Puppet(rig, options);
    this.puppet.checkShows();
    checkTriangles(this.puppet.meshes);
    this.sockets = knownSockets(rig, options.sockets ?? []);
  }

  /** Decodes the textures, and fits a camera for each view so that none crops any of the moments. */
  async aim(
    moments: readonly Moment[],
    views: readonly Axes[],
    usualSide: number,
    host: BakeHost,
  ): Promise<{ framing: Framing; cameras: Camera[]; scene: RasterScene }> {
    const { puppet, look, options } = this;
    const [parts, reaches] = await Promise.all([
      partsOf(puppet.meshes, host),
      measureReaches(puppet, moments, views, options.signal),
    ]);
    const framing = frame(reachOfAll([...reaches.values()]), options, look.outline, usualSide);
    const shrinking =
      options.pixelsPerUnit === undefined ? findShrinking(reaches, framing, look.outline) : undefined;
    if (shrinking !== undefined) {
      puppet.warnings.push(shrinking);
    }
    const { size, pixelsPerUnit: scale, anchor } = framing;
    const scene = { parts, look, width: size[0], height: size[1], hasNormals: false };
    return { framing, cameras: views.map((axes) => ({ axes, scale, anchor })), scene };
  }
}

import { whole } from "../../base/arguments.js";
import type { RigData } from "../../rig/rig-data.js";
import type { BakeHost } from "../host.js";
import { BAKE_LIMITS } from "../limits.js";
import type { BakeSheetOptions } from "../options.js";
import { paletteFor } from "../palette/palette-for.js";
import {
  BODY,
  type Camera,
  type Look,
  type RasterPose,
  type RasterScene,
  type Shadow,
} from "../raster/scene.js";
import { axesFor } from "./camera.js";
import { checkFraming, type Framing, findShrinking, frame } from "./framing.js";
import { readLook } from "./look.js";
import { knownSockets } from "./names.js";
import { partsOf } from "./parts.js";
import { type ClipTime, PosedModel } from "./posed-model.js";
import { extend, measureClips, type ScreenBounds, unionOf } from "./screen-bounds.js";
import { Blob, readShadow, shadowAxesFor } from "./shadow.js";

type SceneOptions = BakeSheetOptions & { readonly signal?: AbortSignal };

export const ALL_BLANK =
  "every frame of the model is blank: its faces point away, are transparent, or are too thin at this size";

/** Checks a model and its options, and builds the scene that `bake` and `render` draw. */
export class SceneBuilder {
  readonly model: PosedModel;
  readonly sockets: readonly string[];
  private readonly look: Look;
  private readonly shadow: Shadow | undefined;
  private readonly blob: Blob | undefined;
  private readonly views: readonly Pick<Camera, "axes" | "shadowAxes">[];

  constructor(
    rig: RigData,
    private readonly options: SceneOptions,
    headings: readonly number[],
  ) {
    this.look = readLook(options);
    this.shadow = readShadow(options);
    this.views = headings.map((heading) => ({
      axes: axesFor(heading, options),
      shadowAxes: this.shadow && shadowAxesFor(heading, options, this.look.light),
    }));
    checkFraming(options);
    whole(options.workers ?? 1, "workers", 1, BAKE_LIMITS.workers);
    this.model = new PosedModel(rig, options);
    this.model.checkShows();
    this.sockets = knownSockets(rig, options.sockets ?? []);
    this.blob = this.shadow?.isBlob ? new Blob(this.model) : undefined;
  }

  /** The vertices of the scene's parts. */
  pose(clipTime: ClipTime): RasterPose {
    const pose = this.model.pose(clipTime);
    return this.blob?.addTo(pose) ?? pose;
  }

  /** Decodes the textures, and fits a camera for each heading so that none crops any of the poses. */
  async build(
    clipTimes: readonly ClipTime[],
    defaultSide: number,
    host: BakeHost,
  ): Promise<{ framing: Framing; cameras: Camera[]; scene: RasterScene }> {
    const { model, look, blob, options } = this;
    const [meshParts, boundsByClip] = await Promise.all([
      partsOf(model.meshes, host),
      measureClips(clipTimes, (bounds, clipTime) => this.measure(bounds, clipTime), options.signal),
    ]);
    const framing = frame(unionOf([...boundsByClip.values()]), options, look.outline, defaultSide);
    model.warnings.push(...(options.pixelsPerUnit ? [] : findShrinking(boundsByClip, framing, look.outline)));
    const { size, pixelsPerUnit: scale, anchor } = framing;
    const scene = {
      ...(await paletteFor(model, meshParts, { look, shadow: this.shadow }, options, host)),
      parts: blob ? [...meshParts, blob.part] : meshParts,
      width: size[0],
      height: size[1],
      hasNormals: false,
      pieceCount: model.pieces.length,
    };
    return { framing, cameras: this.views.map((view) => ({ ...view, scale, anchor })), scene };
  }

  private measure(bounds: ScreenBounds, clipTime: ClipTime): void {
    const { positions } = this.pose(clipTime);
    const length = this.model.meshes.reduce((sum, { mesh }) => sum + mesh.positions.length, 0);
    let first = 0;
    const casters = this.blob
      ? [positions.subarray(length)]
      : this.model.meshes.flatMap(({ mesh, layer }) => {
          first += mesh.positions.length;
          return this.shadow && layer === BODY
            ? [positions.subarray(first - mesh.positions.length, first)]
            : [];
        });
    for (const { axes, shadowAxes = axes } of this.views) {
      extend(bounds, positions.subarray(0, length), axes);
      for (const caster of casters) extend(bounds, caster, shadowAxes);
    }
  }
}

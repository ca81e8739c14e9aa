import { RGB_MASK } from "../../base/color.js";
import type { Rect } from "../../base/geometry.js";
import { compileKernel, Workspace } from "../../base/wasm.js";
import type { Surfaces } from "../pixel-art/pixel-grid.js";
import { REDRAW_REACH, redraw } from "../pixel-art/redraw.js";
import { ColorMap } from "./color-map.js";
import { matte } from "./matte.js";
import { FACING_VIEWER, withOutline } from "./outline.js";
import { WASM_HEX } from "./raster.generated.js";
import { PART, type RasterSpace, ROLE, SCENE, SURFACE } from "./records.js";
import { widened } from "./reframe.js";
import {
  BLOB,
  BODY,
  type Camera,
  type PieceImage,
  type RasterFrame,
  type RasterImage,
  type RasterPose,
  type RasterScene,
  type Shadow,
} from "./scene.js";
import { SceneMemory } from "./scene-memory.js";

/** One pose, to be seen from several sides. */
export interface Task {
  readonly pose: RasterPose;
  readonly cameras: readonly Camera[];
}

/** The triangle rasteriser. A picture depends only on its task, so any rasteriser of a scene gives the same bytes. */
export class Rasteriser {
  private readonly layout: SceneMemory;
  private readonly space: RasterSpace;
  private readonly canvas: Rect;
  private readonly map: ColorMap | undefined;
  private readonly surfaces: Surfaces;

  constructor(private readonly scene: RasterScene) {
    this.layout = new SceneMemory(scene);
    this.space = new Workspace(compileKernel(WASM_HEX), this.layout.bytes);
    for (const write of this.layout.writers) {
      write(this.space);
    }
    this.canvas = { x: 0, y: 0, width: scene.width, height: scene.height };
    this.map = scene.palette && new ColorMap(scene.palette, scene.look.isCrisp);
    const { buffer } = this.space.words;
    const { surfaces } = this.layout;
    this.surfaces = { words: new Int32Array(buffer, surfaces), floats: new Float32Array(buffer, surfaces) };
  }

  draw({ pose, cameras }: Task): RasterFrame[] {
    const { layout, space, scene } = this;
    space.floats.set(pose.positions, layout.positions >> 2);
    space.floats.set(pose.normals, layout.normals >> 2);
    pose.mirrored.forEach((isMirrored, part) => {
      space.words[(layout.parts >> 2) + part * PART.words + PART.isMirrored] = Number(isMirrored);
    });
    return cameras.map((camera) => {
      const shadow = scene.shadow && this.drawShadow(scene.shadow, camera);
      this.aim(camera);
      this.choose((layer) => (layer === BODY ? ROLE.drawn : ROLE.absent));
      const body = this.finish(this.drawWithin(this.canvas));
      const pieces = Array.from({ length: scene.pieceCount }, (_, piece) => this.drawPiece(piece, body));
      return { shadow, body, pieces };
    });
  }

  /** Draws the body again with the piece on, as far as that can change it. */
  private drawPiece(piece: number, body: RasterImage): PieceImage {
    const { look } = this.scene;
    this.choose((layer) => (layer === piece ? ROLE.drawn : ROLE.absent));
    const lineWidth = Math.ceil(look.outline);
    const reach = Math.max(lineWidth + 1, look.isCrisp ? REDRAW_REACH : 0);
    const area = widened(this.run("project", this.canvas), reach, this.canvas);
    this.choose((layer) => (layer === piece ? ROLE.marked : layer === BODY ? ROLE.drawn : ROLE.absent));
    const picture = this.drawWithin(widened(area, reach, this.canvas));
    const [shares, depths] = [SURFACE.marked, SURFACE.depth].map((field) => {
      const values = new Float32Array(picture.colors.length);
      for (let at = 0; at < values.length; at++) {
        values[at] = this.surfaces.floats[at * SURFACE.words + field];
      }
      return values;
    });
    const layer = matte(this.finish(picture), body, { ...picture, shares, depths }, area, lineWidth);
    this.map?.limit(layer);
    return layer;
  }

  private drawShadow({ isBlob, color }: Shadow, camera: Camera): RasterImage {
    this.aim({ ...camera, axes: camera.shadowAxes ?? camera.axes });
    this.choose((layer) => (layer === (isBlob ? BLOB : BODY) ? ROLE.shadow : ROLE.absent));
    const picture = this.drawWithin(this.canvas);
    const { colors, normals } = picture;
    for (let at = 0; at < colors.length; at++) {
      const cover = this.scene.look.isCrisp ? Number(colors[at] !== 0) : (colors[at] >>> 24) / 255;
      const alpha = Math.round(cover * (color >>> 24)) << 24;
      colors[at] = alpha && (color & RGB_MASK) | alpha;
      if (normals !== undefined) {
        normals[at] = alpha && FACING_VIEWER | alpha;
      }
    }
    return picture;
  }

  /** For the picture that was drawn last. */
  private finish(picture: RasterImage): RasterImage {
    const { scene, map } = this;
    if (scene.look.isCrisp) {
      redraw(picture, this.surfaces, scene.look, map);
    }
    const outlined = withOutline(picture, scene);
    map?.limit(outlined);
    return outlined;
  }

  private aim({ axes, scale, anchor }: Camera): void {
    const { supersample } = this.scene.look;
    const zoom = scale * supersample;
    const origin = [anchor[0] * supersample, anchor[1] * supersample, 0, 0];
    const camera = [...axes.flatMap((axis) => [...axis, 0]), ...origin, zoom, -zoom, zoom, 0];
    this.space.floats.set(camera, (this.layout.scene >> 2) + SCENE.axisX);
  }

  private choose(roleOf: (layer: number) => number): void {
    this.scene.parts.forEach(({ layer }, part) => {
      this.space.words[(this.layout.parts >> 2) + part * PART.words + PART.role] = roleOf(layer);
    });
  }

  /** Gives the part of `limit` that the chosen parts reach. */
  private run(step: "project" | "draw", limit: Rect): Rect {
    const { layout, space } = this;
    const first = (layout.scene >> 2) + SCENE.left;
    space.words.set([limit.x, limit.y, limit.x + limit.width, limit.y + limit.height], first);
    space.kernel[step](layout.scene, layout.scratch);
    const [x, y, right, bottom] = space.words.subarray(first);
    return { x, y, width: right - x, height: bottom - y };
  }

  private drawWithin(limit: Rect): RasterImage {
    const { layout, space, scene } = this;
    const area = this.run("draw", limit);
    const copy = (address: number): Uint32Array<ArrayBuffer> =>
      new Uint32Array(space.words.buffer, address, area.width * area.height).slice();
    const normals = scene.hasNormals ? copy(layout.normalPixels) : undefined;
    return { ...area, colors: copy(layout.colorPixels), normals };
  }
}

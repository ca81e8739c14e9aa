import type { Blend } from "../../base/color.js";
import type { DrawList, Scenery } from "../../draw/draw-list.js";
import { RUN, RUN_END, RUN_ITEMS, RUN_PART, RUN_START } from "../../draw/scenery.js";
import type { Batch } from "./batch.js";
import type { Device } from "./device.js";
import type { DrawCall, Geometry } from "./geometry.js";
import { SpriteProgram } from "./program.js";
import { SCENERY, SCENERY_SAMPLERS } from "./scenery-shaders.js";
import { FIRST_UNIT, PART_TEXELS, SceneryTables } from "./scenery-tables.js";

/** Draws a list together with its scenery, in as few calls as the list alone would take with all items in it. */
export class SceneryPainter {
  readonly program: SpriteProgram;
  /** The number of the latest frame that it drew. */
  lastUse = 0;
  private readonly tables: SceneryTables;
  private readonly heights: WebGLUniformLocation | null;
  private readonly counts: WebGLUniformLocation | null;
  /** The pictures that are in the batch with this number: so many of these. */
  private joined = { number: 0, ids: [] as readonly number[], count: 0, multiplies: false };
  /** For each place in an order, where its blend ends. One map is for an opaque canvas, where more blends are alike. */
  private readonly blendEnds = [0, 1].map(() => new WeakMap<Float32Array, Int32Array>());
  private calls: DrawCall[] = [];

  /** Whether a device has all that it takes. */
  static suits({ gl }: Device): boolean {
    const hasFloats = "texStorage2D" in gl || gl.getExtension("OES_texture_float") !== null;
    const hasUnits =
      gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) >= FIRST_UNIT + SCENERY_SAMPLERS.length;
    return hasFloats && hasUnits && gl.getParameter(gl.MAX_VERTEX_TEXTURE_IMAGE_UNITS) >= 16;
  }

  constructor(
    private readonly device: Device,
    private readonly batch: Batch,
    private readonly geometry: Geometry,
  ) {
    this.program = new SpriteProgram(device, { ...geometry.shaders, ...SCENERY });
    this.tables = new SceneryTables(device);
    this.heights = this.program.locate("heights");
    this.counts = this.program.locate("scenery");
    for (const [index, name] of SCENERY_SAMPLERS.entries()) {
      device.gl.uniform1i(this.program.locate(name), FIRST_UNIT + index);
    }
  }

  /** Brings all pictures of a list and its scenery into the batch. Returns false if it cannot draw them. */
  accept(list: DrawList, scenery: Scenery): boolean {
    if (!this.join(list, scenery)) {
      this.batch.restart();
      if (!this.join(list, scenery)) {
        return false;
      }
    }
    // Multiplying what is not opaque takes the box of the items.
    return this.batch.isOpaque || !this.joined.multiplies;
  }

  /** Uploads what is new of the scenery, once the list's own items are ready. Returns the calls that draw both. */
  plan(list: DrawList, scenery: Scenery): readonly DrawCall[] {
    const { tables, geometry, batch } = this;
    const { gl } = this.device;
    const { runs, snaps } = scenery;
    const count = runs.length / RUN;
    const orderStarts = tables.begin(scenery, count);
    const table = tables.runs;
    this.calls = [];
    let below = 0;
    for (let run = 0, item = 0; run <= count; run++) {
      const at = run * RUN;
      const items = run < count ? runs[at + RUN_ITEMS] : list.count;
      for (; batch.isMixed && item < items; item++) {
        const blend = batch.blends[list.pictureIdAt(item)];
        if (blend !== this.calls.at(-1)?.blend) {
          this.open(blend, item, geometry.quadOf(item) + below);
        }
      }
      const quad = geometry.quadOf(items) + below;
      table[4 * run] = quad;
      table[4 * run + 1] = below;
      if (run < count) {
        table[4 * run + 2] = orderStarts[runs[at + RUN_PART]] + runs[at + RUN_START];
        table[4 * run + 3] = count + 1 + PART_TEXELS * runs[at + RUN_PART];
        below += runs[at + RUN_END] - runs[at + RUN_START];
        if (batch.isMixed) {
          this.openBlends(scenery, at, quad);
        }
      }
    }
    if (!batch.isMixed) {
      this.open(batch.blends[scenery.pictureIds[0]], 0, 0);
    }
    this.close(list.count, table[4 * count]);
    geometry.reserve(table[4 * count]);
    tables.end(scenery, count);
    gl.uniform4fv(
      this.heights,
      tables.textures.map(({ rows }) => rows),
    );
    gl.uniform2f(this.counts, count, Number(snaps));
    return this.calls;
  }

  /** Call it before its program draws anything: a host may have left the very texture that it draws into on these units. */
  bind(): void {
    for (const texture of this.tables.textures) {
      texture.bind();
    }
  }

  dispose(): void {
    this.program.dispose();
    this.tables.dispose();
  }

  private join(list: DrawList, { pictureIds }: Scenery): boolean {
    const { batch } = this;
    const { pictures } = list;
    const joins = (id: number): boolean =>
      batch.members[id] === batch.number || batch.join(id, pictures.at(id));
    if (this.joined.number !== batch.number || this.joined.ids !== pictureIds) {
      this.joined = { number: batch.number, ids: pictureIds, count: 0, multiplies: false };
    }
    const { joined } = this;
    for (; joined.count < pictureIds.length; joined.count++) {
      joined.multiplies ||= pictures.at(pictureIds[joined.count]).blend === "multiply";
      if (!joins(pictureIds[joined.count])) {
        return false;
      }
    }
    for (let item = 0; item < list.count && batch.size < pictures.size; item++) {
      if (!joins(list.pictureIdAt(item))) {
        return false;
      }
    }
    return true;
  }

  /** Opens a call at each change of blend in a run, which starts at `quad`. */
  private openBlends(scenery: Scenery, at: number, quad: number): void {
    const { runs, parts } = scenery;
    const { order } = parts[runs[at + RUN_PART]];
    const ends = this.blendEndsOf(scenery, order);
    for (let place = runs[at + RUN_START]; place < runs[at + RUN_END]; place = ends[place]) {
      const blend = this.batch.blends[scenery.pictureIdOf(order[place])];
      if (blend !== this.calls.at(-1)?.blend) {
        this.open(blend, runs[at + RUN_ITEMS], quad + place - runs[at + RUN_START]);
      }
    }
  }

  private blendEndsOf(scenery: Scenery, order: Float32Array): Int32Array {
    const { blends, isOpaque } = this.batch;
    let ends = this.blendEnds[Number(isOpaque)].get(order);
    if (ends === undefined) {
      ends = new Int32Array(order.length);
      let above: Blend | undefined;
      for (let place = order.length - 1; place >= 0; place--) {
        const blend = blends[scenery.pictureIdOf(order[place])];
        ends[place] = blend === above && place + 1 < order.length ? ends[place + 1] : place + 1;
        above = blend;
      }
      this.blendEnds[Number(isOpaque)].set(order, ends);
    }
    return ends;
  }

  private open(blend: Blend, item: number, quad: number): void {
    this.close(item, quad);
    this.calls.push({ blend, firstItem: item, endItem: item, firstQuad: quad, endQuad: quad });
  }

  private close(item: number, quad: number): void {
    const last = this.calls.at(-1);
    if (last !== undefined) {
      last.endItem = item;
      last.endQuad = quad;
    }
  }
}

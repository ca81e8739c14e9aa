import { listSome, quote } from "../base/suggest.js";
import type { FlatFrame } from "../export/flatten/flat-animation.js";
import { BODY_LAYER, type Piece, SHADOW_LAYER } from "./plan/equipment.js";
import type { RasterFrame, RasterImage } from "./raster/scene.js";
import { findReversals, stackPieces } from "./stack-pieces.js";

/** One layer of a baked clip. */
export interface SheetLayer<Frame = FlatFrame> {
  readonly name: string;
  /** The layer that it is switched with. */
  readonly parent?: string;
  readonly isHidden?: boolean;
  readonly frames: readonly Frame[];
}

/** Sorts the pictures of each clip into layers. */
export class SheetLayers {
  private readonly reversals = new Set<string>();

  /** A format that has no layers gets one picture for each piece, in the order in which they were given. */
  constructor(
    private readonly pieces: readonly Piece[],
    private readonly formatTitle: string | undefined,
  ) {}

  /** Bottom first. */
  of(frames: readonly RasterFrame[]): SheetLayer<RasterImage>[] {
    const shadows = frames.flatMap(({ shadow }) => shadow ?? []);
    return [
      ...(shadows.length > 0 ? [{ name: SHADOW_LAYER, frames: shadows }] : []),
      { name: BODY_LAYER, frames: frames.map(({ body }) => body) },
      ...(this.formatTitle === undefined ? this.stacked(frames) : this.whole(frames)),
    ];
  }

  /** What a format without layers has lost. */
  get warnings(): string[] {
    const pairs = listSome([...this.reversals]);
    const cause = `${this.formatTitle} cannot sort pieces of equipment among themselves`;
    const mend = "name them from back to front, bake them as one piece, or use a .cel.json";
    return this.reversals.size > 0 ? [`${cause}, and some frames have ${pairs}; ${mend}`] : [];
  }

  private stacked(frames: readonly RasterFrame[]): SheetLayer<RasterImage>[] {
    return stackPieces(frames.map(({ pieces }) => pieces)).map(({ piece, level, images }) => {
      const { name, visible } = this.pieces[piece];
      return level === 0
        ? { name, isHidden: !visible, frames: images }
        : { name: `${name}#${level + 1}`, parent: name, frames: images };
    });
  }

  private whole(frames: readonly RasterFrame[]): SheetLayer<RasterImage>[] {
    for (const pair of frames.flatMap(({ pieces }) => findReversals(pieces))) {
      this.reversals.add(pair.map((piece) => quote(this.pieces[piece].name)).join(" in front of "));
    }
    return this.pieces.map(({ name }, piece) => ({
      name,
      frames: frames.map(({ pieces }) => pieces[piece]),
    }));
  }
}

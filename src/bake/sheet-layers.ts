import { listSome, quote } from "../base/suggest.js";
import type { FlatFrame, Marks, TrimmedImage } from "../export/flatten/flat-animation.js";
import { BODY_LAYER, type Piece, SHADOW_LAYER } from "./plan/equipment.js";
import type { PieceImage, RasterFrame, RasterImage } from "./raster/scene.js";
import { findReversals, type Stratum, stackPieces } from "./stack-pieces.js";

/** One layer of a baked clip. */
export interface SheetLayer {
  readonly name: string;
  /** The layer that it is switched with. */
  readonly parent?: string;
  readonly isHidden?: boolean;
  readonly frames: readonly FlatFrame[];
}

/** A frame whose pieces wait for the rest of its clip, which decides their order. */
export interface HeldFrame extends Pick<Marks, "sockets"> {
  readonly shadow: TrimmedImage | undefined;
  readonly body: TrimmedImage;
  readonly pieces: readonly PieceImage[];
}

/** Sorts the pictures of each clip into layers. */
export class SheetLayers {
  private readonly reversals = new Set<string>();

  /** `flatFormat` is the title of a format that has no layers. It gets each piece whole, in the order given. */
  constructor(
    private readonly pieces: readonly Piece[],
    private readonly flatFormat: string | undefined,
    private readonly store: (picture: RasterImage) => TrimmedImage,
  ) {}

  hold({ shadow, body, pieces }: RasterFrame, sockets: Marks["sockets"]): HeldFrame {
    return { shadow: shadow && this.store(shadow), body: this.store(body), pieces, sockets };
  }

  /** Bottom first. `duration` is that of each frame. */
  of(frames: readonly HeldFrame[], duration: number): SheetLayer[] {
    const shadows = frames.flatMap(({ shadow: image }) => (image ? [{ image, duration }] : []));
    const pictures = frames.map(({ pieces }) => pieces);
    const strata = this.flatFormat === undefined ? stackPieces(pictures) : this.whole(pictures);
    return [
      ...(shadows.length > 0 ? [{ name: SHADOW_LAYER, frames: shadows }] : []),
      { name: BODY_LAYER, frames: frames.map(({ body: image, sockets }) => ({ image, duration, sockets })) },
      ...strata.map(({ piece, level, images }): SheetLayer => {
        const { name, visible } = this.pieces[piece];
        const own = images.map((picture) => ({ image: this.store(picture), duration }));
        return level === 0
          ? { name, isHidden: !visible, frames: own }
          : { name: `${name}#${level + 1}`, parent: name, frames: own };
      }),
    ];
  }

  /** What a format without layers has lost. */
  get warnings(): string[] {
    const pairs = listSome([...this.reversals]);
    const cause = `${this.flatFormat} cannot sort pieces of equipment among themselves`;
    const mend = "name them from back to front, bake them as one piece, or use a .cel.json";
    return this.reversals.size > 0 ? [`${cause}, and some frames have ${pairs}; ${mend}`] : [];
  }

  private whole(frames: readonly (readonly PieceImage[])[]): Stratum[] {
    for (const pair of frames.flatMap(findReversals)) {
      this.reversals.add(pair.map((piece) => quote(this.pieces[piece].name)).join(" in front of "));
    }
    return this.pieces.map((_, piece) => ({
      piece,
      level: 0,
      images: frames.map((pieces) => pieces[piece]),
    }));
  }
}

import { nearestName, quote } from "../../base/suggest.js";
import { baseName } from "../../loader/file-names.js";
import type { Places } from "../../loader/places.js";
import type { SourceFile } from "../../loader/source-file.js";
import { UniqueNames } from "../../loader/unique-names.js";
import type { SpriteSpec } from "../../model/spec.js";
import type { AtlasPage, Pair } from "../atlas/atlas.js";
import { AtlasImages } from "../atlas/atlas-images.js";
import { loadSprites } from "../atlas/load-sprites.js";

export interface Region {
  readonly name: string;
  /** Untrimmed, in the atlas's pixels. */
  readonly size: Pair;
  /** From the corner of that to the middle of the sprite, which grows if its pixels jut out. */
  readonly middle: Pair;
  /** The armature's pixels for each one of the atlas. */
  readonly scale: number;
}

/** The regions of a skeleton's atlas pages, as sprites. */
export class Regions {
  private readonly scales = new Map<string, number>();
  private readonly sizes = new Map<string, Pair | undefined>();
  private readonly bare = new Map<string, string>();
  private readonly names: UniqueNames;

  private constructor(
    private readonly pages: readonly AtlasPage[],
    readonly sprites: Map<string, SpriteSpec>,
    readonly images: AtlasImages,
  ) {
    this.names = new UniqueNames(sprites.keys());
    for (const { sprites: onPage, scale = 1, place } of pages) {
      const isSound = scale >= 0.001 && scale <= 1000;
      if (!isSound) place.warn("the scale of this page is not a number from 0.001 to 1000, and is ignored");
      for (const { name, size } of onPage.filter((sprite) => !this.scales.has(sprite.name))) {
        this.scales.set(name, isSound ? 1 / scale : 1);
        this.sizes.set(name, size?.every(Number.isFinite) ? size : undefined);
        this.names.take(name);
      }
    }
  }

  static async load(pages: readonly AtlasPage[], places: Places, file: SourceFile): Promise<Regions> {
    const { specs, images } =
      pages.length > 0
        ? await loadSprites({ format: "dragonbones-atlas", pages, places }, file)
        : { specs: new Map(), images: new AtlasImages(file) };
    const regions = new Regions(pages, specs, images);
    places.finish();
    return regions;
  }

  get(name: string): Region | undefined {
    const [sprite, scale] = [this.sprites.get(name), this.scales.get(name)];
    if (sprite?.size === undefined || scale === undefined) {
      return undefined;
    }
    const { size, pivot = [0, 0] } = sprite;
    const middle: Pair = [size[0] / 2 - pivot[0], size[1] / 2 - pivot[1]];
    return { name, size: this.sizes.get(name) ?? size, middle, scale };
  }

  /** The sprite for a mesh, whose `uvs` in DragonBones span only the stored pixels. */
  forMesh(name: string): string {
    const { image, rect, rotated, size } = this.sprites.get(name) as SpriteSpec;
    if (rect === undefined || `${size}` === `${rotated ? [rect[3], rect[2]] : rect.slice(2)}`) {
      return name;
    }
    const bare = this.bare.get(name) ?? this.names.take(`${name} trimmed`);
    this.bare.set(name, bare);
    this.sprites.set(bare, { image, rect, rotated });
    return bare;
  }

  describeMissing(name: string, slot: string): string {
    const atlases = [...new Set(this.pages.map(({ file }) => baseName(file.location)))].join(" or ");
    const nearest = nearestName(name, [...this.scales.keys()]);
    const mend = nearest === undefined ? "export the two together" : `did you mean ${quote(nearest)}?`;
    return `the slot ${quote(slot)} shows ${quote(name)}, which is not in the atlas ${atlases}; ${mend}`;
  }
}

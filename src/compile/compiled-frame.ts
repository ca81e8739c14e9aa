import type { Blend } from "../base/color.js";
import type { Picture } from "../draw/picture.js";
import type { Region } from "../image/region.js";
import type { CellGrid } from "../model/cell-grid.js";
import type { FrameSpec } from "../model/spec.js";
import type { ResolvedLayer } from "../model/timed-layer.js";
import type { FrameTable, MarkKind } from "../tables/layer-table.js";
import { features } from "./features.js";
import { obtainPicture } from "./picture-pool.js";

/** A frame's sockets or boxes, each also under its layer's name: "hand" and "arm/hand". */
export function marksOf(
  frame: FrameSpec,
  kind: MarkKind,
  layerName: string | undefined,
): Map<string, readonly number[]> | undefined {
  const plain: [string, readonly number[]][] = Object.entries(frame[kind] ?? {});
  const qualified =
    layerName === undefined ? [] : plain.map(([name, mark]) => [`${layerName}/${name}`, mark] as const);
  return plain.length > 0 ? new Map([...qualified, ...plain]) : undefined;
}

/** A frame with its defaults filled in. The picture of each cell is made when it is first shown. */
export class CompiledFrame implements FrameTable {
  readonly x: number;
  readonly y: number;
  readonly cellCount: number;
  readonly ignoresFade: boolean;
  readonly marks: FrameTable["marks"];
  private readonly pictures: (Picture | undefined)[] = [];
  private readonly region: Region;
  private readonly grid: CellGrid | undefined;
  private readonly blend: Blend;
  private readonly keyed: boolean | undefined;

  constructor(layer: ResolvedLayer, index: number) {
    const spec = layer.spec.frames[index];
    const { region, pivot } = layer.sprites[index];
    const [offsetX, offsetY] = spec.offset ?? [0, 0];
    this.x = offsetX - pivot[0];
    this.y = offsetY - pivot[1];
    this.marks = {
      sockets: marksOf(spec, "sockets", layer.spec.name),
      boxes: marksOf(spec, "boxes", layer.spec.name),
    };
    this.region = region;
    this.grid = layer.cells && new features.CellGrid(layer.cells.spec, region);
    this.cellCount = this.grid?.count ?? 1;
    this.blend = spec.blend ?? layer.spec.blend ?? "normal";
    this.keyed = spec.keyed ?? layer.spec.keyed;
    this.ignoresFade = this.blend === "copy";
  }

  pictureOf(cell: number): Picture {
    return this.pictures[cell] ?? this.makePicture(cell);
  }

  private makePicture(cell: number): Picture {
    const picture = obtainPicture(this.grid?.cell(cell) ?? this.region, this.blend, this.keyed);
    this.pictures[cell] = picture;
    return picture;
  }
}

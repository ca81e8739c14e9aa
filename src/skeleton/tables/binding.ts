import type { Matrix } from "../../base/matrix.js";
import type { Region } from "../../image/region.js";
import type { PictureAttachmentSpec, SkinSpec } from "../../model/skeleton-spec.js";
import { AttachmentTable, MESH } from "./attachment-table.js";
import { type Block, BlockWriter } from "./block.js";
import { DEFAULT_SKIN } from "./skeleton-index.js";
import type { SkeletonTable } from "./skeleton-table.js";

/** A picture from other data. Without a `placement` of its own, it takes the place of what the slot has in the set-up pose. */
export interface BorrowedPicture {
  readonly name: string;
  readonly regions: readonly Region[];
  readonly placement: PictureAttachmentSpec | undefined;
  /** The pixel that goes on the bone. Without one, its middle goes where that of the slot's own picture is. */
  readonly pivot: readonly [number, number] | undefined;
}

/** What each slot shows whatever its keys, by the slot's name: one of its own attachments, or a borrowed picture. */
export type Swaps = ReadonlyMap<string, string | BorrowedPicture>;

/** What each attachment name stands for, and which constraints are on, with some skins worn and some slots swapped. */
export class Binding {
  /** By the numbers of the names. */
  readonly shown: (AttachmentTable | undefined)[];
  readonly block: Block;
  /** Whether any physics constraint is on. */
  readonly hasSprings: boolean;
  /** The ids that its names' usual pictures last had: as they are, and in each recolouring. */
  readonly ids = new WeakMap<object, { readonly tableKey: object; readonly byName: Int32Array }>();
  /** By their names, and by "slot/name". */
  readonly points = new Map<string, { readonly bone: number; readonly matrix: Matrix }>();

  /** Skins and slots that the skeleton lacks are passed over, since an edit may have removed them. */
  constructor(
    readonly table: SkeletonTable,
    skins: readonly string[],
    private readonly swaps: Swaps = new Map(),
  ) {
    const { index } = table;
    const worn = [DEFAULT_SKIN, ...skins].flatMap((name) => index.skins.get(name) ?? []);
    const writer = new BlockWriter();
    writer.reserve(4 * (1 + index.names.length + index.constraints.length));
    this.shown = index.names.map(() => undefined);
    for (const { slot, name, spec } of index.attachments(worn)) {
      const shown = table.attachments.get(spec) as AttachmentTable;
      this.shown[index.nameNumber(slot, name)] = shown;
      for (const key of spec.type === "point" ? [name, `${index.slots[slot].name}/${name}`] : []) {
        this.points.set(key, { bone: index.boneOfSlot(slot), matrix: shown.matrix });
      }
    }
    for (const [name, swap] of swaps) {
      const slot = index.slotNumbers.get(name);
      if (slot !== undefined) {
        const shown = typeof swap === "string" ? this.find(slot, swap) : this.borrow(slot, swap, writer);
        for (const number of [slot, ...index.nameNumbers[slot].values()]) {
          this.shown[number] = shown;
        }
      }
    }

    const [offBones, offConstraints] = (["bones", "constraints"] as const).map((kind) => {
      const listed = (list: Iterable<SkinSpec>): string[] => [...list].flatMap((skin) => skin[kind] ?? []);
      const off = new Set(listed(index.skins.values()));
      for (const name of listed(worn)) off.delete(name);
      return off;
    });
    // A bone that is worn brings those above it along.
    for (const name of worn.flatMap(({ bones = [] }) => bones)) {
      for (let bone = index.parents[index.bone(name)]; bone >= 0; bone = index.parents[bone]) {
        offBones.delete(index.bones[bone].name);
      }
    }
    index.names.forEach(({ slot }, number) => {
      if (offBones.has(index.slots[slot].bone)) this.shown[number] = undefined;
    });
    const switches = index.constraints.map(
      (spec) => !(offConstraints.has(spec.name) || ("target" in spec && offBones.has(spec.target))),
    );
    this.hasSprings = index.constraints.some(({ type }, number) => type === "physics" && switches[number]);
    writer.words(
      [
        4 * (1 + this.shown.length),
        ...this.shown.map((shown) => shown?.record ?? 0),
        ...switches.map(Number),
      ],
      0,
    );
    this.block = writer.finish();
  }

  /** The name of what shows for a name's number. */
  nameOf(number: number): string {
    const { names, slots } = this.table.index;
    const swap = this.swaps.get(slots[names[number].slot].name);
    return (typeof swap === "object" ? swap.name : swap) ?? names[number].name ?? "";
  }

  /** What the worn skins have under a name, or else the first other skin that has it. */
  private find(slot: number, name: string | undefined): AttachmentTable | undefined {
    const { index, attachments } = this.table;
    const others = [...index.skins.keys()].map((skin) =>
      index.attachment(skin, index.slots[slot].name, name ?? ""),
    );
    const other = others.find((spec) => spec !== undefined);
    return this.shown[index.nameNumber(slot, name)] ?? (other && attachments.get(other));
  }

  private borrow(
    slot: number,
    { regions, placement, pivot }: BorrowedPicture,
    writer: BlockWriter,
  ): AttachmentTable {
    const { index } = this.table;
    const own = this.find(slot, index.slots[slot].attachment ?? [...index.nameNumbers[slot].keys()][0]);
    if (placement === undefined && pivot === undefined && own?.kind === MESH) {
      const { record, mesh, vertexCount } = own;
      return Object.assign(new AttachmentTable(own.spec, regions), { record, mesh, vertexCount, frame: 0 });
    }
    const spec: PictureAttachmentSpec =
      placement ??
      (own?.spec.type === "picture" ? { ...own.spec, frame: 0, color: undefined } : { type: "picture" });
    const borrowed = new AttachmentTable(spec, regions);
    if (pivot !== undefined) {
      const { matrix } = borrowed;
      matrix.e = -matrix.a * pivot[0] - matrix.c * pivot[1];
      matrix.f = -matrix.b * pivot[0] - matrix.d * pivot[1];
    }
    borrowed.record = -borrowed.write(writer);
    return borrowed;
  }
}

// What a game asks of a posed skeleton. All is in its clip space.
import type { Point } from "../base/geometry.js";
import { Matrix } from "../base/matrix.js";
import { ITEM_WORDS } from "../draw/draw-list.js";
import { attachmentsOf, namesThroughNested } from "../model/mark-names.js";
import type { NestedAttachmentSpec } from "../model/skeleton-spec.js";
import type { AnimationSpec } from "../model/spec.js";
import type { LayerChoice } from "../pose/sample-layer.js";
import type { ShownBone, ShownSlot } from "../stage/shown-skeleton.js";
import type { Mark } from "../stage/skeletal.js";
import type { MarkKind } from "../tables/layer-table.js";
import type { NestedSkeletons } from "./nested.js";
import { DETAIL_NAME, DETAIL_VERTICES, type Poser, readMatrix } from "./poser.js";
import { type AttachmentTable, BOX, MESH, NESTED } from "./tables/attachment-table.js";

const ORIGIN = [0, 0];

/** A player's overrides, for each slot. */
type Choices = readonly LayerChoice[] | undefined;

/** A slot that shows something. */
interface Item {
  readonly slot: number;
  /** The number of its attachment's name. */
  readonly name: number;
  readonly attachment: AttachmentTable;
  readonly matrix: Matrix;
  /** Before `matrix`. */
  readonly points: readonly Point[];
}

/** Bottom first. */
function itemsOf(poser: Poser, outer: Matrix, wanted: (attachment: AttachmentTable) => boolean): Item[] {
  const count = poser.listItems(outer, -1, 1, true);
  const { words, floats } = poser.arena.space;
  const items: Item[] = [];
  for (let at = poser.firstItem, end = at + count * ITEM_WORDS; at < end; at += ITEM_WORDS) {
    const name = words[at + poser.toDetails + DETAIL_NAME];
    const attachment = poser.binding.shown[name];
    if (attachment !== undefined && wanted(attachment)) {
      const start = words[at + poser.toDetails + DETAIL_VERTICES] >> 2;
      const points = Array.from({ length: attachment.vertexCount }, (_, vertex) => ({
        x: floats[start + 2 * vertex],
        y: floats[start + 2 * vertex + 1],
      }));
      const { slot } = poser.table.index.names[name];
      items.push({ slot, name, attachment, matrix: readMatrix(floats, at, new Matrix()), points });
    }
  }
  return items;
}

/** The names of a skeleton's sockets or boxes. A point or a box goes by its own name, and by "slot/name"; a box by its slot's too. */
export function markNamesOf(data: AnimationSpec, kind: MarkKind): string[] {
  return namesThroughNested(data, (skeleton) => [
    ...(kind === "sockets" ? skeleton.bones.map(({ name }) => name) : []),
    ...attachmentsOf(skeleton).flatMap(({ slot, name, spec }) => {
      const isOfKind = spec.type === (kind === "boxes" ? "box" : "point");
      return isOfKind ? [name, `${slot}/${name}`, ...(kind === "boxes" ? [slot] : [])] : [];
    }),
  ]);
}

/** A bone, or else a point of a worn skin, whether or not its slot shows it. */
function findSocket(poser: Poser, name: string, mark: Mark): boolean {
  const { index } = poser.table;
  const bone = index.boneNumbers.get(name);
  mark.numbers = ORIGIN;
  if (bone !== undefined) {
    poser.readBone(bone, mark.matrix);
    return true;
  }
  const point = poser.binding.points.get(name);
  if (point !== undefined) {
    mark.matrix.setProduct(poser.readBone(point.bone, mark.matrix), point.matrix);
  }
  return point !== undefined;
}

/** The topmost box that shows. Its `numbers` are the rectangle around it that is upright in its slot's bone. */
function findBox(poser: Poser, name: string, mark: Mark, choices: Choices): boolean {
  const { index } = poser.table;
  const box = itemsOf(poser, new Matrix(), ({ kind }) => kind === BOX).findLast((item) => {
    const [slot, own] = [index.slots[item.slot].name, poser.binding.nameOf(item.name)];
    const isNamed = name === own || name === slot || name === `${slot}/${own}`;
    return isNamed && choices?.[item.slot].visible !== false;
  });
  if (box === undefined) {
    return false;
  }
  const { a, b } = poser.readBone(index.boneOfSlot(box.slot), mark.matrix);
  const length = Math.hypot(a, b);
  const [cos, sin] = length > 0 ? [a / length, b / length] : [1, 0];
  const polygon = box.points.map(({ x, y }) => ({ x: cos * x + sin * y, y: cos * y - sin * x }));
  const extreme = (axis: "x" | "y", choose: typeof Math.min): number =>
    polygon.reduce((best, point) => choose(best, point[axis]), polygon[0][axis]);
  const [left, top] = [extreme("x", Math.min), extreme("y", Math.min)];
  Object.assign(mark.matrix, { a: cos, b: sin, c: -sin, d: cos, e: 0, f: 0 });
  mark.numbers = [left, top, extreme("x", Math.max) - left, extreme("y", Math.max) - top];
  mark.polygon = polygon;
  return true;
}

export function findMark(
  poser: Poser,
  kind: MarkKind,
  name: string,
  mark: Mark,
  nested: NestedSkeletons,
  choices: Choices = undefined,
): boolean {
  if (kind === "sockets" ? findSocket(poser, name, mark) : findBox(poser, name, mark, choices)) {
    return true;
  }
  const holders = name.includes("/")
    ? itemsOf(poser, new Matrix(), (attachment) => attachment.kind === NESTED)
    : [];
  for (const { slot, attachment, matrix } of holders) {
    const prefix = `${poser.table.index.slots[slot].name}/`;
    const inner =
      name.startsWith(prefix) &&
      choices?.[slot].visible !== false &&
      nested.pose(poser, slot, attachment.spec as NestedAttachmentSpec);
    if (inner && findMark(inner, kind, name.slice(prefix.length), mark, nested)) {
      mark.matrix.setProduct(matrix, mark.matrix);
      return true;
    }
  }
  return false;
}

export function describeBones(poser: Poser): ShownBone[] {
  const matrix = new Matrix();
  return poser.table.index.bones.map(({ name }, bone) => {
    const { a, b, c, d, e, f } = poser.readBone(bone, matrix);
    // Adding 0 turns -0 into 0.
    return { name, matrix: [a + 0, b + 0, c + 0, d + 0, e + 0, f + 0] };
  });
}

/** `shows` says whether the player shows a slot. */
export function describeSlots(
  poser: Poser,
  nested: NestedSkeletons,
  shows: (slot: number) => boolean,
  outer = new Matrix(),
): ShownSlot[] {
  const items = itemsOf(poser, outer, ({ kind }) => kind <= NESTED).filter(({ slot }) => shows(slot));
  return items.flatMap(({ slot, name: number, attachment, matrix, points }): ShownSlot[] => {
    const { name } = poser.table.index.slots[slot];
    if (attachment.spec.type === "skeleton") {
      const inner = describeSlots(nested.pose(poser, slot, attachment.spec), nested, () => true, matrix);
      return inner.map((shown) => ({ ...shown, name: `${name}/${shown.name}` }));
    }
    const { width, height } = attachment.regions[0];
    const corners = [
      { x: 0, y: 0 },
      { x: width, y: 0 },
      { x: width, y: height },
      { x: 0, y: height },
    ];
    const vertices: number[] = [];
    for (const point of attachment.kind === MESH ? points : corners) {
      const { x, y } = matrix.apply(point.x, point.y);
      vertices.push(x, y);
    }
    return [{ name, attachment: poser.binding.nameOf(number), vertices }];
  });
}

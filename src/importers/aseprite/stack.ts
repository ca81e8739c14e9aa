import { type Rect, unite } from "../../base/geometry.js";
import { clipArea } from "../../codecs/encoding/pixel-grid.js";
import { scaled } from "./blend-modes.js";
import {
  BACKGROUND_RANK,
  type BlendMode,
  type Cel,
  type Header,
  type Layer,
  OPAQUE,
  type Palette,
} from "./document.js";
import { groupsAround } from "./parse-layers.js";

/** A cel or a group, with all that it takes to paint it. */
export interface StackItem {
  /** The part of the canvas that it covers; never empty. */
  readonly area: Rect;
  readonly blend: BlendMode;
  readonly opacity: number;
  /** A group's items are listed bottom first. */
  readonly content: Cel | StackItem[];
}

/** What is painted into one picture, bottom first. */
export interface Stack {
  readonly area: Rect;
  readonly items: readonly StackItem[];
  readonly palette: Palette;
  /** Equal for stacks that give the same pixels, wherever on the canvas they are. */
  readonly key: string;
}

/** All of a frame's cels, in the order that Aseprite draws them. Undefined if none shows. */
export function stackOfFrame(cels: Iterable<Cel>, palette: Palette, header: Header): Stack | undefined {
  const members = new Map<Layer | undefined, Map<Layer, Cel | undefined>>();
  const join = (layer: Layer, cel?: Cel): void => {
    const group = header.composesGroups ? layer.parent : undefined;
    if (group !== undefined && !members.has(group)) {
      join(group);
    }
    members.set(group, (members.get(group) ?? new Map()).set(layer, cel));
  };
  for (const cel of cels) {
    if (cel.layer.isShown) {
      join(cel.layer, cel);
    }
  }
  const itemsIn = (group: Layer | undefined): StackItem[] =>
    [...(members.get(group) ?? [])]
      .map(([layer, cel]) => ({ layer, cel, zIndex: cel?.zIndex ?? 0 }))
      .sort((one, other) => rankOf(one, header) - rankOf(other, header) || one.zIndex - other.zIndex)
      .flatMap(({ layer, cel }) => (cel ? itemOfCel(cel, header) : itemOfGroup(layer, itemsIn(layer))));
  return stackOf(itemsIn(undefined), palette);
}

/** A z-index counts all layers, or only those of its group where groups are painted apart. A background is first. */
function rankOf({ layer, zIndex }: { layer: Layer; zIndex: number }, { composesGroups }: Header): number {
  return layer.isBackground ? BACKGROUND_RANK : (composesGroups ? layer.indexInGroup : layer.index) + zIndex;
}

/** One cel, with its own opacity and that of its layer and groups, but without a blend mode. */
export function stackOfCel(cel: Cel, palette: Palette, header: Header): Stack | undefined {
  const ofGroups = groupsAround(cel.layer).reduce((total, { opacity }) => scaled(total, opacity), OPAQUE);
  const items = itemOfCel(cel, header).map(
    (item): StackItem => ({ ...item, blend: "normal", opacity: scaled(item.opacity, ofGroups) }),
  );
  return stackOf(items, palette);
}

function itemOfCel(cel: Cel, canvas: Header): StackItem[] {
  const [area, opacity] = [clipArea(cel, canvas), scaled(cel.opacity, cel.layer.opacity)];
  const shows = cel.layer.isKept && area !== undefined && opacity > 0;
  return shows ? [{ area, blend: cel.layer.blend, opacity, content: cel }] : [];
}

function itemOfGroup({ blend, opacity }: Layer, items: StackItem[]): StackItem[] {
  return items.length > 0 ? [{ area: areaOf(items), blend, opacity, content: items }] : [];
}

function areaOf(items: readonly StackItem[]): Rect {
  return items.map((item) => item.area).reduce(unite);
}

function stackOf(items: readonly StackItem[], palette: Palette): Stack | undefined {
  if (items.length === 0) {
    return undefined;
  }
  const area = areaOf(items);
  // Samples belong to one layer, so they also stand for its blend mode and its groups.
  const describe = ({ content, opacity }: StackItem): string =>
    Array.isArray(content)
      ? content.map(describe).join()
      : `${content.samples.offset} ${content.x - area.x} ${content.y - area.y} ${opacity}`;
  return { area, items, palette, key: `${area.width} ${area.height} ${palette.id} ${items.map(describe)}` };
}

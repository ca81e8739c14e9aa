// Finds which bone lies on which picture, by the pixels that each slot draws.
import { Player } from "celwork";
import type { Editor } from "../state/editor.js";
import type { Point } from "../viewport/camera.js";
import {
  between,
  boundsOf,
  distance,
  dot,
  mapPoint,
  pointsOf,
  subtract,
  times,
} from "../viewport/geometry.js";
import { shownMatrices } from "./attachment-space.js";

/** A slot that shows a picture, with its vertices in clip space. */
export interface ShownPicture {
  readonly slot: string;
  readonly bone: string;
  /** Whether it still hangs from a root. */
  readonly isLoose: boolean;
  readonly outline: readonly Point[];
}

const SAMPLES = 12;
/** The share of a bone that must be over a picture for it to lie on that. */
const LEAST_SHARE = 0.5;
/** A picture on a limb's tip may be this many times as long as the limb's last bone, and then counts as such a fit. */
const [MOST_CAP_SIZE, CAP_FIT] = [4, 0.5];

/** The pictures of the set-up pose, as they are when it is made. */
export class PictureProbe {
  /** Bottom first. */
  readonly pictures: readonly ShownPicture[];
  private readonly player: Player;

  constructor(editor: Editor) {
    const { bones = [], slots = [] } = editor.version.peek().spec.skeleton ?? {};
    const roots = new Set(bones.flatMap(({ name, parent }) => (parent === undefined ? name : [])));
    this.pictures = (editor.showing.peek().slots ?? []).flatMap(({ name, vertices }) => {
      const bone = slots.find((slot) => slot.name === name)?.bone;
      const isDrawn = bone !== undefined && vertices.length > 0;
      return isDrawn ? { slot: name, bone, isLoose: roots.has(bone), outline: pointsOf(vertices) } : [];
    });
    this.player = new Player(editor.data, { anchor: [0, 0] });
    editor.pose(this.player);
    for (const { name } of slots) {
      this.player.override(name, { visible: false });
    }
  }

  /** The share of some points at which a picture draws a pixel, whatever lies above it. */
  share({ slot, outline }: ShownPicture, points: readonly Point[]): number {
    const [low, high] = boundsOf(outline);
    const near = points.filter((point) =>
      point.every((value, axis) => value >= low[axis] && value <= high[axis]),
    );
    if (near.length === 0) {
      return 0;
    }
    this.player.override(slot, { visible: true });
    const hits = near.filter((point) => this.player.hitTest(...point));
    this.player.override(slot, { visible: false });
    return hits.length / points.length;
  }

  /** From 0 to 1: how well a bone lies on a picture. One that runs through its middle from end to end does best. */
  fit(picture: ShownPicture, joint: Point, tip: Point): number {
    const share = this.share(picture, pointsAlong(joint, tip));
    if (share < LEAST_SHARE) {
      return 0;
    }
    const length = distance(joint, tip);
    const [x, y] = length > 0 ? times(subtract(tip, joint), 1 / length) : [1, 0];
    const [low, high] = boundsOf(
      picture.outline.map((point) => [
        dot(subtract(point, joint), [x, y]),
        dot(subtract(point, joint), [-y, x]),
      ]),
    );
    const [along, across] = subtract(high, low);
    const centred = 1 - Math.abs(high[1] + low[1]) / across / 2;
    return share ** 2 * centred * Math.min(Math.max(length, 1) / along, 1);
  }

  /** Whether a picture lies round the end of a limb, as a hand or a boot does. */
  caps(picture: ShownPicture, joint: Point, tip: Point): boolean {
    const isSmall = distance(...boundsOf(picture.outline)) < MOST_CAP_SIZE * distance(joint, tip);
    return isSmall && this.share(picture, [tip]) > 0;
  }

  /**
   * The loose picture that a bone lies on best. Of equals, it is the topmost. A bone that goes on along the picture
   * of `limb`, as a forearm does on a sleeve, takes none that merely lies there too.
   */
  looseUnder(joint: Point, tip: Point, limb?: string): ShownPicture | undefined {
    const points = pointsAlong(joint, tip);
    const own = this.pictures.filter(({ bone, isLoose }) => bone === limb && !isLoose);
    const least = Math.max(0, ...own.map((picture) => this.share(picture, points)));
    return best(this.pictures.filter(({ isLoose }) => isLoose).reverse(), (picture) =>
      least > 0 && this.share(picture, points) <= least ? 0 : this.fit(picture, joint, tip),
    );
  }
}

function pointsAlong(joint: Point, tip: Point): Point[] {
  return Array.from({ length: SAMPLES }, (_, at) => between(joint, tip, (at + 0.5) / SAMPLES));
}

/**
 * A bone for each of some slots, or by default for each loose one. A picture with no bone on it, such as an eye, goes
 * with the picture that it lies on.
 */
export function bonesForSlots(editor: Editor, slots: readonly string[]): Map<string, string> {
  const probe = new PictureProbe(editor);
  const matrices = shownMatrices(editor);
  const all = editor.version.peek().spec.skeleton?.bones ?? [];
  const parents = new Set(all.map(({ parent }) => parent));
  const bones = all.flatMap(({ name, parent, length = 0 }) => {
    const world = matrices.get(name);
    return parent && world ? { name, joint: mapPoint(world, [0, 0]), tip: mapPoint(world, [length, 0]) } : [];
  });
  const found = new Map<string, string>();
  for (const [index, picture] of probe.pictures.entries()) {
    if (slots.length > 0 ? slots.includes(picture.slot) : picture.isLoose) {
      const middle = between(...boundsOf(picture.outline));
      const below = (): ShownPicture | undefined =>
        probe.pictures
          .slice(0, index)
          .findLast((other) => (!other.isLoose || found.has(other.slot)) && probe.share(other, [middle]) > 0);
      const own = best(bones, ({ name, joint, tip }) => {
        const isCap = !parents.has(name) && probe.caps(picture, joint, tip);
        return Math.max(probe.fit(picture, joint, tip), isCap ? CAP_FIT : 0);
      })?.name;
      const carrier = own === undefined ? below() : undefined;
      const bone = own ?? found.get(carrier?.slot ?? "") ?? carrier?.bone;
      if (bone !== undefined && bone !== picture.bone) {
        found.set(picture.slot, bone);
      }
    }
  }
  return found;
}

/** The first with the highest score, if that is above 0. */
function best<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item | undefined {
  const scores = items.map(scoreOf);
  const most = Math.max(0, ...scores);
  return most > 0 ? items[scores.findIndex((score) => score > most - 1e-6)] : undefined;
}

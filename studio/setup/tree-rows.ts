// The rows of the outline's four lists.
import type { AttachmentSpec, ConstraintSpec, SkeletonSpec } from "celwork/skeleton";
import {
  Activity,
  Bone,
  BoxSelect,
  CircleDashed,
  Copy,
  Image,
  Link2,
  LocateFixed,
  type LucideIcon,
  PersonStanding,
  Route,
  Scissors,
  Shirt,
  Spline,
  Target,
  Triangle,
} from "lucide-preact";
import type { Part } from "../state/selection.js";
import { attachmentsIn, DEFAULT_SKIN, isSamePlace, type Placed, placeOf, shownAttachments } from "./parts.js";

/** Rows are listed depth first. */
export interface Row {
  readonly part: Part;
  readonly icon: LucideIcon;
  readonly depth: number;
  /** A few muted words after its name. */
  readonly note?: string;
  /** Whether a skin or an attachment shows. */
  readonly isShown?: boolean;
}

export const ATTACHMENT_TYPES: Record<AttachmentSpec["type"], { title: string; icon: LucideIcon }> = {
  picture: { title: "Picture", icon: Image },
  mesh: { title: "Mesh", icon: Triangle },
  linkedMesh: { title: "Linked mesh", icon: Link2 },
  box: { title: "Box", icon: BoxSelect },
  clipping: { title: "Clipping", icon: Scissors },
  path: { title: "Path", icon: Spline },
  point: { title: "Point", icon: LocateFixed },
  skeleton: { title: "Nested skeleton", icon: PersonStanding },
};

export const CONSTRAINT_TYPES: Record<ConstraintSpec["type"], { title: string; icon: LucideIcon }> = {
  ik: { title: "IK", icon: Target },
  physics: { title: "Physics", icon: Activity },
  transform: { title: "Transform", icon: Copy },
  path: { title: "Path", icon: Route },
};

/** Each bone has its slots, the topmost first, and then its children. */
export function boneRows(
  spec: Readonly<SkeletonSpec>,
  worn: readonly string[],
  hasAttachments: boolean,
): Row[] {
  const children = groupBy(spec.bones, ({ parent }) => parent);
  const slots = groupBy((spec.slots ?? []).toReversed(), ({ bone }) => bone);
  const held = groupBy(hasAttachments ? attachmentsIn(spec.skins) : [], ({ slot }) => slot);
  const shown = shownAttachments(spec, worn);
  const targets = new Set(spec.constraints?.map((each) => each.type === "ik" && each.target));
  const rows: Row[] = [];
  const waiting = (children.get(undefined) ?? []).map(({ name }) => ({ name, depth: 0 })).reverse();
  for (let bone = waiting.pop(); bone !== undefined; bone = waiting.pop()) {
    const depth = bone.depth + 1;
    rows.push({ part: { bone: bone.name }, icon: targets.has(bone.name) ? Target : Bone, depth: bone.depth });
    for (const { name: slot } of slots.get(bone.name) ?? []) {
      const current = shown.get(slot);
      rows.push({ part: { slot }, icon: iconOf(current), depth });
      for (const placed of held.get(slot) ?? []) {
        const note = placed.skin === DEFAULT_SKIN ? undefined : placed.skin;
        const isShown = isSamePlace(current, placed);
        rows.push({ part: placeOf(placed), icon: iconOf(placed), depth: depth + 1, note, isShown });
      }
    }
    waiting.push(...(children.get(bone.name) ?? []).map(({ name }) => ({ name, depth })).reverse());
  }
  return rows;
}

/** The topmost first. */
export function orderRows(spec: Readonly<SkeletonSpec>, worn: readonly string[]): Row[] {
  const shown = shownAttachments(spec, worn);
  return (spec.slots ?? [])
    .map(({ name, bone }) => ({ part: { slot: name }, icon: iconOf(shown.get(name)), depth: 0, note: bone }))
    .reverse();
}

export function constraintRows({ constraints = [] }: Readonly<SkeletonSpec>): Row[] {
  return constraints.map(({ name, type }) => {
    const { icon, title } = CONSTRAINT_TYPES[type];
    return { part: { constraint: name }, icon, depth: 0, note: title };
  });
}

export function skinRows({ skins = [] }: Readonly<SkeletonSpec>, worn: readonly string[]): Row[] {
  return skins.map(({ name }) => ({
    part: { skin: name },
    icon: Shirt,
    depth: 0,
    ...(name === DEFAULT_SKIN ? { note: "always worn" } : { isShown: worn.includes(name) }),
  }));
}

function iconOf(placed: Placed | undefined): LucideIcon {
  return placed ? ATTACHMENT_TYPES[placed.spec.type].icon : CircleDashed;
}

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}

// Spine's y points up and its angles run anticlockwise, so both change their sign on the way in.
import { quote } from "../../base/suggest.js";
import type { BoneSpec, Inherit, SlotSpec, TransformSpec } from "../../model/skeleton-spec.js";
import type { Entry } from "./entry.js";

export const INHERITS: Readonly<Record<string, Inherit>> = {
  normal: "all",
  onlyTranslation: "position",
  noRotationOrReflection: "noRotationOrReflection",
  noScale: "noScale",
  noScaleOrReflection: "noScaleOrReflection",
};
const BLENDS = { normal: undefined, additive: "add", multiply: "multiply", screen: "screen" } as const;

/** Leaves out a value that is the default. */
export function unless<Value>(usual: Value, value: Value): Value | undefined {
  return value === usual ? undefined : value;
}

export function readPlace(entry: Entry): Pick<TransformSpec, "x" | "y" | "rotation"> {
  return {
    x: unless(0, entry.number("x", 0)),
    y: unless(0, -entry.number("y", 0)),
    rotation: unless(0, -entry.number("rotation", 0)),
  };
}

export function readColor(entry: Entry): string | undefined {
  return entry.has("color") ? `#${entry.color("color")}` : undefined;
}

export function readBones(entries: readonly Entry[]): Map<string, BoneSpec> {
  const bones = new Map<string, BoneSpec>();
  for (const entry of entries) {
    const name = entry.newName("bone", bones);
    const parent = entry.raw("parent");
    if (
      typeof parent === "string" &&
      !bones.has(parent) &&
      entries.some((each) => each.raw("name") === parent)
    ) {
      entry.fail(
        `${quote(parent)} must come before its child ${quote(name)}; bones cannot form a cycle`,
        "parent",
      );
    }
    entry.ignore("color", "icon", "iconSize", "iconRotation", "visible");
    bones.set(name, {
      name,
      parent: parent === undefined ? undefined : entry.reference("parent", "bone", bones),
      length: unless(0, entry.number("length", 0)),
      ...readPlace(entry),
      scaleX: unless(1, entry.number("scaleX", 1)),
      scaleY: unless(1, entry.number("scaleY", 1)),
      shearX: unless(0, -entry.number("shearX", 0)),
      shearY: unless(0, -entry.number("shearY", 0)),
      inherit: unless("all", entry.choice(entry.either("inherit", "transform"), INHERITS)),
    });
  }
  return bones;
}

export function readSlots(
  entries: readonly Entry[],
  bones: ReadonlyMap<string, BoneSpec>,
): Map<string, SlotSpec> {
  const slots = new Map<string, SlotSpec>();
  for (const entry of entries) {
    const name = entry.newName("slot", slots);
    entry.ignore("visible");
    slots.set(name, {
      name,
      bone: entry.reference("bone", "bone", bones),
      attachment: entry.text("attachment", "") || undefined,
      color: readColor(entry),
      dark: entry.has("dark") ? `#${entry.color("dark").slice(0, 6)}` : undefined,
      blend: entry.choice("blend", BLENDS),
    });
  }
  return slots;
}

// What follows a part of a skeleton when that is renamed or removed.
import { invalidData } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import { inOrder } from "../../model/schema/tidy.js";
import type { AttachmentSpec, BoneSpec, SkinSpec, SlotSpec } from "../../model/skeleton-spec.js";
import type { LayerSpec } from "../../model/spec.js";
import type { TimelineSpec } from "../../model/timeline-spec.js";
import { ATTACHMENT_ENTRIES } from "../format/attachment-schema.js";
import { ATTACHMENT_KEYS_ENTRIES } from "../format/timeline-schema.js";
import { DEFAULT_SKIN } from "../tables/skeleton-index.js";
import { mapList, mapRecord, rekeyed, withFields } from "./records.js";

/** How each kind of part changes. A function gives its argument back if it has nothing to change. */
export interface Revision {
  bone?(spec: BoneSpec): BoneSpec;
  slot?(spec: SlotSpec): SlotSpec;
  skin?(spec: SkinSpec): SkinSpec;
  constraint?(spec: ConstraintSpec): ConstraintSpec;
  wears?(name: string): string | undefined;
  timeline?(spec: TimelineSpec): TimelineSpec;
  layer?(spec: LayerSpec, siblings: readonly LayerSpec[]): LayerSpec;
}

/**
 * Without `to`, the part is removed. What is only about it, such as its keys, goes with it. What needs it keeps the
 * name, so that the check refuses the edit.
 */
export type Follower = (from: string, to: string | undefined) => Revision;

function namers(from: string, to: string | undefined) {
  const listed = (name: string): string | undefined => (name === from ? to : name);
  const needed = <Name extends string | undefined>(name: Name): Name | string =>
    name === from ? (to ?? from) : name;
  /** Renames it in those of some fields that a part has, each of which is a name or a list of them. */
  const inFields = <Spec extends object>(spec: Spec, ...fields: string[]): Spec => {
    const changes = fields.map((field) => {
      const value = Reflect.get(spec, field) as string[] | string | undefined;
      return [field, Array.isArray(value) ? mapList(value, needed) : needed(value)];
    });
    return withFields(spec, Object.fromEntries(changes));
  };
  return { listed, inFields };
}

function inAttachments(skin: SkinSpec, change: (spec: AttachmentSpec) => AttachmentSpec): SkinSpec {
  return withFields(skin, {
    attachments: mapRecord(skin.attachments, (named) => mapRecord(named, change) ?? named),
  });
}

export const followBone: Follower = (from, to) => {
  const { listed, inFields } = namers(from, to);
  return {
    bone: (spec) => inFields(spec, "parent"),
    slot: (spec) => inFields(spec, "bone"),
    skin: (spec) =>
      inAttachments(withFields(spec, { bones: mapList(spec.bones, listed) }), (each) =>
        inFields(each, "bones"),
      ),
    constraint: (spec) => inFields(spec, "bones", "bone", "target"),
    timeline: (spec) => withFields(spec, { bones: rekeyed(spec.bones, from, to) }),
    layer: (spec, siblings) => {
      const isLayer = (name: string): boolean =>
        siblings.some((other) => other !== spec && other.name === name);
      if (spec.parent !== from || to === undefined || isLayer(from)) {
        return spec;
      }
      if (isLayer(to)) {
        throw invalidData(`the layer ${quote(to)} would take the bone's place as a parent; rename it first`);
      }
      return { ...spec, parent: to };
    },
  };
};

export const followSlot: Follower = (from, to) => {
  const { inFields } = namers(from, to);
  return {
    skin: (spec) =>
      inAttachments(withFields(spec, { attachments: rekeyed(spec.attachments, from, to) }), (each) =>
        inFields(each, "slot", "end"),
      ),
    constraint: (spec) => inFields(spec, "slot"),
    timeline: (spec) =>
      withFields(spec, {
        slots: rekeyed(spec.slots, from, to),
        attachments: mapList(spec.attachments, (keys) =>
          keys.slot === from && to === undefined ? undefined : inFields(keys, "slot"),
        ),
        order: mapList(spec.order, (key) => withFields(key, { value: rekeyed(key.value, from, to) ?? {} })),
      }),
  };
};

export const followConstraint: Follower = (from, to) => ({
  skin: (spec) => withFields(spec, { constraints: mapList(spec.constraints, namers(from, to).listed) }),
  timeline: (spec) => withFields(spec, { constraints: rekeyed(spec.constraints, from, to) }),
});

export const followSkin: Follower = (from, to) => {
  const isIn = ({ skin = DEFAULT_SKIN }: { skin?: string }): boolean => skin === from;
  return {
    skin: (spec) =>
      inAttachments(spec, (each) =>
        each.type === "linkedMesh" && isIn(each) && to !== undefined
          ? inOrder({ ...each, skin: to }, ATTACHMENT_ENTRIES.linkedMesh)
          : each,
      ),
    wears: namers(from, to).listed,
    timeline: (spec) =>
      withFields(spec, {
        attachments: mapList(spec.attachments, (keys) => {
          return isIn(keys)
            ? to === undefined
              ? undefined
              : inOrder({ ...keys, skin: to }, ATTACHMENT_KEYS_ENTRIES)
            : keys;
        }),
      }),
  };
};

export function dropKeysOf(skin: string, slot: string, name: string): Revision {
  return {
    timeline: (spec) =>
      withFields(spec, {
        attachments: mapList(spec.attachments, (keys) =>
          (keys.skin ?? DEFAULT_SKIN) === skin && keys.slot === slot && keys.name === name ? undefined : keys,
        ),
      }),
  };
}

/** Renumbers draw order keys for slots that were added, moved or removed, so that they give the same order as before. */
export function followSlotOrder(before: readonly string[], after: readonly string[]): Revision {
  const [oldPlaces, places] = [before, after].map((names) => new Map(names.map((name, at) => [name, at])));
  const renumber = (shifts: Readonly<Record<string, number>>): Record<string, number> => {
    const isShifted = (name: string): boolean => Object.hasOwn(shifts, name);
    const shifted = new Map(
      Object.keys(shifts).map((name) => [Number(oldPlaces.get(name)) + shifts[name], name]),
    );
    const others = before.filter((name) => !isShifted(name)).values();
    const order = before.map((_, at) => shifted.get(at) ?? String(others.next().value));
    // A new slot goes just above the one that it follows among those that stay.
    after
      .filter((name) => !isShifted(name))
      .forEach((name, at, all) => {
        if (!oldPlaces.has(name)) order.splice(order.indexOf(all[at - 1]) + 1, 0, name);
      });
    const kept = order.filter((name) => places.has(name));
    return Object.fromEntries(
      kept.flatMap((name, at) => (isShifted(name) ? [[name, at - Number(places.get(name))]] : [])),
    );
  };
  return {
    timeline: (spec) =>
      withFields(spec, { order: mapList(spec.order, (key) => ({ ...key, value: renumber(key.value) })) }),
  };
}

import type * as v from "valibot";
import { knownOptions, oneOf, refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { type Changes, unset, View } from "../../model/edit/part.js";
import { fieldSlot, parseChanges, type Slot } from "../../model/edit/slot.js";
import type { Schema } from "../../model/schema/text-forms.js";
import { inOrder } from "../../model/schema/tidy.js";
import type {
  AttachmentKeysSpec,
  BoneKeysSpec,
  ConstraintKeysSpec,
  SlotKeysSpec,
  StepKeySpec,
  TimelineSpec,
} from "../../model/timeline-spec.js";
import {
  ATTACHMENT_KEYS_ENTRIES,
  BONE_KEYS_ENTRIES,
  CONSTRAINT_KEYS_ENTRIES,
  SLOT_KEYS_ENTRIES,
  TIMELINE_ENTRIES,
} from "../format/timeline-schema.js";
import { DEFAULT_SKIN } from "../tables/skeleton-index.js";
import { entrySlot, unlessEmpty } from "./records.js";
import { KeyTrack } from "./track.js";

/** The track of a field that holds a list of keys. */
export type TrackOf<Keys> = KeyTrack<
  Keys extends (infer Key extends number | { at: number })[] ? Key : never
>;

/**
 * A live view of the keys by which a clip moves the skeleton.
 * @example clip.timeline?.boneTrack("arm", "rotation").setKey({ at: 250, value: 45 });
 */
export class Timeline extends View<TimelineSpec, Exclude<keyof TimelineSpec, "repeat">> {
  /** The keys of the draw order. */
  readonly order: KeyTrack<StepKeySpec<Record<string, number>>>;

  /** @internal */
  constructor(slot: Slot<TimelineSpec | undefined>) {
    super({ ...slot, read: () => slot.read() ?? wasRemoved() });
    this.order = new KeyTrack(fieldSlot(this.slot, TIMELINE_ENTRIES, "order"), TIMELINE_ENTRIES.order);
  }

  /** The keys of one field of a bone. */
  boneTrack<Field extends keyof BoneKeysSpec>(name: string, field: Field): TrackOf<BoneKeysSpec[Field]> {
    return trackOf(this.keysOf("bones", name), BONE_KEYS_ENTRIES, field);
  }

  /** The keys of one field of a slot. */
  slotTrack<Field extends keyof SlotKeysSpec>(name: string, field: Field): TrackOf<SlotKeysSpec[Field]> {
    return trackOf(this.keysOf("slots", name), SLOT_KEYS_ENTRIES, field);
  }

  /** The keys of one field of a constraint. */
  constraintTrack<Field extends keyof ConstraintKeysSpec>(
    name: string,
    field: Field,
  ): TrackOf<ConstraintKeysSpec[Field]> {
    return trackOf(this.keysOf("constraints", name), CONSTRAINT_KEYS_ENTRIES, field);
  }

  /** The keys of an attachment, which is in the skin "default" unless `skin` says otherwise. */
  attachmentTrack<Field extends "deform" | "frame">(
    attachment: Readonly<Pick<AttachmentKeysSpec, "skin" | "slot" | "name">>,
    field: Field,
  ): TrackOf<AttachmentKeysSpec[Field]> {
    knownOptions(attachment, ["skin", "slot", "name"]);
    const { deform, frame, ...naming } = ATTACHMENT_KEYS_ENTRIES;
    const { skin, slot, name } = attachment;
    const named = parseChanges([], naming, { skin, slot, name }) as AttachmentKeysSpec;
    const list = fieldSlot(this.slot, TIMELINE_ENTRIES, "attachments");
    const all = (): AttachmentKeysSpec[] => list.read() ?? [];
    const isIt = (keys: AttachmentKeysSpec): boolean =>
      (keys.skin ?? DEFAULT_SKIN) === (skin ?? DEFAULT_SKIN) && keys.slot === slot && keys.name === name;
    const index = (): number => (all().some(isIt) ? all().findIndex(isIt) : all().length);
    const entry: Slot<object | undefined> = {
      document: list.document,
      path: () => [...list.path(), index()],
      read: () => {
        const keys = all().find(isIt);
        return keys && { deform: keys.deform, frame: keys.frame };
      },
      write: (tracks) => {
        const added = tracks ? [inOrder({ ...named, ...tracks }, ATTACHMENT_KEYS_ENTRIES)] : [];
        list.write(unlessEmpty(all().toSpliced(index(), 1, ...added)));
      },
    };
    return trackOf(entry, { deform, frame }, field);
  }

  /** Sets several fields as one edit. */
  update(changes: Changes<TimelineSpec> | string): void {
    const { slot } = this;
    const parsed = parseChanges(slot.path(), TIMELINE_ENTRIES, changes);
    slot.write(inOrder({ ...slot.read(), ...parsed }, TIMELINE_ENTRIES));
  }

  /** @internal */
  protected defaults(): Partial<TimelineSpec> {
    const empty = { bones: {}, slots: {}, constraints: {}, attachments: [], order: [], events: [] };
    return { ...unset(TIMELINE_ENTRIES), ...empty };
  }

  private keysOf(parts: "bones" | "slots" | "constraints", name: string): Slot<object | undefined> {
    if (typeof name !== "string") {
      refuse(`the name of the ${parts.slice(0, -1)}`, "some text", name);
    }
    return entrySlot<object>(fieldSlot(this.slot, TIMELINE_ENTRIES, parts), name);
  }
}

/** `part` holds the tracks of one part, and goes with the last of them. */
function trackOf<Track>(part: Slot<object | undefined>, entries: v.ObjectEntries, given: string): Track {
  const field = oneOf(given, Object.keys(entries), "the field");
  const slot: Slot<number[] | undefined> = {
    document: part.document,
    path: () => [...part.path(), field],
    read: () => Reflect.get(part.read() ?? {}, field),
    write: (keys) => part.write(unlessEmpty(inOrder({ ...part.read(), [field]: keys }, entries))),
  };
  return new KeyTrack(slot, entries[field] as Schema<number[]>) as Track;
}

function wasRemoved(): never {
  throw new CelworkError("disposed", "this timeline was removed");
}

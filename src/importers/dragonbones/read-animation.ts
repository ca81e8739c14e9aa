import { quote } from "../../base/suggest.js";
import type { Scope } from "../../model/scope.js";
import type {
  AttachmentKeysSpec,
  BoneKeysSpec,
  ConstraintKeysSpec,
  SlotKeysSpec,
  TimelineSpec,
} from "../../model/timeline-spec.js";
import { Actions } from "./actions.js";
import { readBoneKeys } from "./bone-keys.js";
import { clamp01, refuseAt, without } from "./context.js";
import { type Frames, splitRows } from "./frames.js";
import type { Bones } from "./read-bones.js";
import type { PlacedDisplay } from "./read-display.js";
import type { Slots } from "./read-slots.js";
import type { Animation } from "./schema.js";
import { displayFramesOf, readDeformKeys, readOrderKeys, readSlotKeys } from "./slot-keys.js";

export interface ReadAnimation {
  readonly timeline: TimelineSpec;
  readonly next: Actions["next"];
}

const byTime = (first: { at: number }, second: { at: number }): number => first.at - second.at;

export function readAnimation(
  animation: Animation,
  scope: Scope,
  bones: Bones,
  slots: Slots,
  frames: Frames,
): ReadAnimation {
  const { context } = frames;
  if (animation.timeline.length > 0) {
    const reason =
      "these are timelines of DragonBones 5.6, which Celwork does not play; export the data as version 5.5";
    refuseAt(scope.at("timeline"), reason, "unsupported-format");
  }
  /** The timelines of one kind, each with what it moves. The editor leaves some behind for parts that were deleted. */
  function* timelines<Field extends "bone" | "slot" | "ffd" | "ik", Part>(
    field: Field,
    find: (timeline: Animation[Field][number]) => Part | undefined,
  ): Generator<[Animation[Field][number], Part, Scope]> {
    for (const [timeline, place] of scope.at(field).each<Animation[Field][number]>(animation[field])) {
      const part = find(timeline);
      if (part === undefined) {
        context.warn(
          place,
          `the armature has no ${field === "ffd" ? "mesh" : field} ${quote(timeline.name)}, so its keys are left out`,
        );
        continue;
      }
      if (timeline.scale !== 1 || timeline.offset !== 0) {
        context.warn(
          place,
          "the scale and the offset of a single timeline are not played; move its keys instead",
        );
      }
      yield [timeline, part, place];
    }
  }

  const actions = new Actions(slots, context);
  let start = 0;
  for (const [frame, place] of scope.at("frame").each(animation.frame)) {
    if (start <= animation.duration) actions.add(frame, frames.timeOf(start), place);
    start += frame.duration;
  }

  const boneKeys = new Map<string, BoneKeysSpec>();
  for (const [timeline, positioned, place] of timelines("bone", ({ name }) => bones.positioned.get(name))) {
    const { name } = timeline;
    const { x, y, ...others } = readBoneKeys(timeline, place, frames);
    boneKeys.set(positioned, { ...boneKeys.get(positioned), ...without({}, { x, y }) });
    boneKeys.set(name, { ...boneKeys.get(name), ...others });
    for (const each of frames.place(timeline.frame, place.at("frame"))) {
      actions.add(each.frame, frames.timeOf(each.start), each.place, {
        bone: name,
        slot: slots.specs.get(name)?.name,
      });
    }
  }

  const slotKeys = new Map<string, SlotKeysSpec>();
  for (const [timeline, slot, place] of timelines("slot", ({ name }) => slots.specs.get(name))) {
    slotKeys.set(slot.name, {
      ...slotKeys.get(slot.name),
      ...readSlotKeys(timeline, slot, place, frames, slots),
    });
    for (const each of displayFramesOf(timeline, place, frames)) {
      actions.add(each.frame, frames.timeOf(each.start), each.place, { bone: slot.bone, slot: slot.name });
    }
  }
  for (const [slot, play] of actions.plays) {
    slotKeys.set(slot, { ...slotKeys.get(slot), play: play.sort(byTime) });
  }

  const attachments = new Map<PlacedDisplay, AttachmentKeysSpec>();
  for (const [timeline, mesh, place] of timelines("ffd", ({ skin, slot, name }) =>
    slots.find(skin, slot, name),
  )) {
    const { skin, slot, name, vertices, display } = mesh;
    const deform = vertices && display.inheritDeform ? readDeformKeys(timeline, vertices, place, frames) : [];
    if (deform.length > 0)
      attachments.set(mesh, without<AttachmentKeysSpec>({ skin: "default" }, { skin, slot, name, deform }));
  }

  const constraints = new Map<string, ConstraintKeysSpec>();
  for (const [timeline, name, place] of timelines("ik", (each) => bones.iks.get(each.name))) {
    const timed = frames.place(timeline.frame, place.at("frame"));
    const rows = frames.rows(
      timed,
      timed.map(({ frame }) => [clamp01(frame.weight)]),
    );
    const mix = splitRows(
      rows.map((row) => ({ ...row, value: row.value.map(clamp01) })),
      ["mix"],
    );
    const bend = frames.steps(timed, ({ bendPositive }) => (bendPositive ? 1 : -1));
    if (timed.length > 0) constraints.set(name, { ...mix, bend });
  }

  const timeline = without<TimelineSpec>(
    { repeat: 0 },
    {
      duration: frames.timeOf(animation.duration),
      repeat: animation.duration === 0 ? 0 : animation.playTimes,
      bones: recordOf(boneKeys),
      slots: recordOf(slotKeys),
      constraints: recordOf(constraints),
      attachments: attachments.size > 0 ? [...attachments.values()] : undefined,
      order: readOrderKeys(animation, slots.list, scope, frames),
      events: actions.events.length > 0 ? actions.events.sort(byTime) : undefined,
    },
  );
  return { timeline, next: actions.next };
}

function recordOf<Keys extends object>(parts: ReadonlyMap<string, Keys>): Record<string, Keys> | undefined {
  const keyed = [...parts].filter(([, keys]) => Object.keys(keys).length > 0);
  return keyed.length > 0 ? Object.fromEntries(keyed) : undefined;
}

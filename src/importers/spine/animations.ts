import { LIMITS } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";
import type { ClipSpec } from "../../model/spec.js";
import type { ConstraintKeysSpec, TimelineSpec } from "../../model/timeline-spec.js";
import { type Budget, readAttachmentKeys, spend } from "./attachment-keys.js";
import { CONSTRAINT_TYPES } from "./constraints.js";
import type { Entry } from "./entry.js";
import { KeyReader, steps } from "./keys.js";
import { readBoneKeys, readConstraintKeys, readPhysicsKeys, readSlotKeys } from "./part-keys.js";
import type { Constraint, Setup } from "./setup.js";
import { unlessEmpty } from "./skins.js";

type EventValues = Record<string, string | number>;

/** The name under which a file keys all of its physics constraints at once. */
const ALL_PHYSICS = "";
const NO_VALUES: EventValues = { int: 0, float: 0, string: "" };

export function readClips(top: Entry, setup: Setup): ClipSpec[] {
  const [animations, declared] = [top.object("animations"), top.object("events")];
  const names = animations.keys;
  if (names.length > LIMITS.clips) {
    animations.fail(
      `has ${names.length} entries, and the limit is ${LIMITS.clips}`,
      undefined,
      "limit-exceeded",
    );
  }
  const events = new Map(
    declared.keys.map((name) => [name, readEventValues(declared.object(name), NO_VALUES)]),
  );
  const budget = { keys: SKELETON_LIMITS.keys };
  const clips = names.map((name) => ({
    name: name || animations.fail("an animation must have a name", name),
    timeline: readTimeline(animations.object(name), setup, events, budget),
    layers: [],
  }));
  return clips.length > 0 ? clips : [{ name: "setup", timeline: { duration: 0 }, layers: [] }];
}

function readTimeline(
  animation: Entry,
  setup: Setup,
  events: ReadonlyMap<string, EventValues>,
  budget: Budget,
): TimelineSpec {
  const reader = new KeyReader(setup.version);
  const [bones, slots] = [animation.object("bones"), animation.object("slots")];
  const order = reader.list(animation, animation.either("drawOrder", "draworder"));
  // Each slider has had its warning.
  animation.ignore("slider");
  const keys = {
    bones: recordOf(
      bones
        .namesOf("bone", setup.bones)
        .map((name) => [name, readBoneKeys(bones.object(name), reader, setup.version)]),
    ),
    slots: recordOf(
      slots
        .namesOf("slot", setup.slots)
        .map((name) => [name, readSlotKeys(slots.object(name), reader, setup.attachmentNames.get(name))]),
    ),
    constraints: recordOf([...readAllConstraintKeys(animation, reader, setup, budget)]),
    order: unlessEmpty(steps(order, (key) => readOrder(key, setup))),
    events: unlessEmpty(
      reader.list(animation, "events").map(({ entry, at }) => {
        const name = entry.reference("name", "event", events);
        return { at, name, userData: readEventValues(entry, events.get(name) as EventValues) };
      }),
    ),
    attachments: unlessEmpty(readAttachmentKeys(animation, reader, setup, budget)),
  };
  return { duration: reader.duration, ...keys };
}

function recordOf<Keys extends object>(entries: [string, Keys][]): Record<string, Keys> | undefined {
  const keyed = entries.filter(([, keys]) => Object.keys(keys).length > 0);
  return keyed.length > 0 ? Object.fromEntries(keyed) : undefined;
}

/** By our names for the constraints. */
function readAllConstraintKeys(
  animation: Entry,
  reader: KeyReader,
  setup: Setup,
  budget: Budget,
): Map<string, ConstraintKeysSpec> {
  const all = new Map<string, ConstraintKeysSpec>();
  for (const type of CONSTRAINT_TYPES) {
    const [owner, known] = [animation.object(type), setup.constraints[type]];
    const isForAll = (name: string): boolean => type === "physics" && name === ALL_PHYSICS;
    const names = owner.namesOf(`${type} constraint`, {
      has: (name) => isForAll(name) || known.has(name),
      keys: () => known.keys(),
    });
    for (const name of names.filter((each) => !isForAll(each))) {
      const constraint = known.get(name) as Constraint;
      all.set(constraint.spec.name, readConstraintKeys(owner, name, constraint, reader, setup.version));
    }
    if (names.some(isForAll)) {
      const timelines = owner.object(ALL_PHYSICS);
      const { reset = [], ...shared } = readPhysicsKeys(timelines, reader);
      for (const { spec, globals } of known.values()) {
        const taken = Object.entries(shared).filter(([field]) => globals?.includes(field));
        spend(
          budget,
          taken.reduce((sum, [, keys]) => sum + keys.length, reset.length + 1),
          timelines,
        );
        const own = all.get(spec.name) ?? {};
        const resets = [...reset, ...(own.reset ?? [])].sort((a, b) => a - b);
        all.set(spec.name, {
          ...Object.fromEntries(taken),
          ...own,
          ...(resets.length > 0 && { reset: resets }),
        });
      }
    }
  }
  return all;
}

function readOrder(key: Entry, { slotNumbers }: Setup): Record<string, number> {
  const taken = new Map<number, string>();
  const shifts = new Map<string, number>();
  for (const entry of key.list("offsets")) {
    const slot = entry.reference("slot", "slot", slotNumbers);
    const from = slotNumbers.get(slot) as number;
    const shift = entry.whole("offset", -from, slotNumbers.size - 1 - from);
    const other = taken.get(from + shift);
    if (other !== undefined) {
      entry.fail(`puts ${quote(slot)} in the same place as ${quote(other)}`, "offset");
    }
    taken.set(from + shift, slot);
    shifts.set(slot, shift);
  }
  return Object.fromEntries(shifts);
}

/** What an event, or a key of it, leaves out is as in `usual`. */
function readEventValues(entry: Entry, usual: EventValues): EventValues {
  const audio = entry.text("audio", String(usual.audio ?? ""));
  const sound = {
    audio,
    volume: entry.number("volume", Number(usual.volume ?? 1)),
    balance: entry.number("balance", Number(usual.balance ?? 0)),
  };
  return {
    int: entry.whole("int", -(2 ** 31), 2 ** 31 - 1, Number(usual.int)),
    float: entry.anyNumber("float", Number(usual.float)),
    string: entry.text("string", String(usual.string)),
    ...(audio !== "" && sound),
  };
}

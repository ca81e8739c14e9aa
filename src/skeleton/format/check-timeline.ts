// All that the tables and the kernel take on trust about a timeline, beyond its schema.
import { plural } from "../../base/errors.js";
import { memoize } from "../../base/memoize.js";
import { listNames, quote } from "../../base/suggest.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import type { Scope } from "../../model/scope.js";
import type { AttachmentArtSpec, AttachmentSpec } from "../../model/skeleton-spec.js";
import type { AttachmentKeysSpec, TimelineSpec } from "../../model/timeline-spec.js";
import { EPSILON } from "../../time/cursor.js";
import { CONSTRAINT_VALUES, IK_FLAGS } from "../tables/pose-layout.js";
import type { Budget } from "./budget.js";
import { influencesIn } from "./check-geometry.js";
import { faultOfName, type Names, type SkeletonNames } from "./named-parts.js";

type Keys = readonly (number | { readonly at: number; readonly segments?: number })[];

/** The bones that some keys are for, and their totals. It spares an edit a pass over the keys of other clips. */
const summaryOf = memoize((byBone: Readonly<Record<string, object>>) => {
  const lists: (Keys | undefined)[] = Object.values(byBone).flatMap((tracks) => Object.values(tracks));
  const totals = { names: Object.keys(byBone), keys: 0, segments: 0, isInOrder: true };
  for (const keys of lists.filter((each) => each !== undefined)) {
    const { disorder, segments } = scan(keys);
    totals.keys += keys.length;
    totals.segments += segments;
    totals.isInOrder &&= disorder < 0;
  }
  return totals;
});

/** Checks the timelines of one skeleton. */
export class TimelineCheck {
  /** `nestedClips` are the names of the clips of all nested skeletons. */
  constructor(
    private readonly names: SkeletonNames,
    private readonly nestedClips: ReadonlySet<string>,
    private readonly budget: Budget,
  ) {}

  check(spec: TimelineSpec, scope: Scope): void {
    const { slots, constraints } = this.names;
    this.checkBones(spec.bones ?? {}, scope.at("bones"));
    this.checkParts(spec.slots, slots, scope.at("slots"), (_, { play }, place) => {
      play?.forEach(({ value }, index) => {
        if (!this.nestedClips.has(value)) {
          faultOfName("nested clip", value, this.nestedClips, place.at("play", index, "value"));
        }
      });
    });
    this.checkParts(spec.constraints, constraints, scope.at("constraints"), checkConstraintKeys);
    const keyed = new Set<AttachmentSpec>();
    spec.attachments?.forEach((keys, index) => {
      this.checkAttachmentKeys(keys, keyed, scope.at("attachments", index));
    });
    if (spec.order !== undefined) {
      this.budget.add("orders", spec.order.length * slots.list.length, scope.at("order"));
      this.checkKeys(spec.order, scope.at("order"));
      spec.order.forEach(({ value }, index) => {
        this.checkOrder(value, scope.at("order", index, "value"));
      });
    }
    spec.events?.forEach(({ at }, index) => {
      if (at > spec.duration + EPSILON) {
        scope.at("events", index, "at").fault(`is ${at} ms, but a pass ends at ${spec.duration} ms`);
      }
    });
  }

  private checkBones(byBone: Readonly<Record<string, object>>, scope: Scope): void {
    const {
      budget,
      names: { bones },
    } = this;
    const { names, keys, segments, isInOrder } = summaryOf(byBone);
    const fits = budget.fits("keys", keys) && budget.fits("segments", segments);
    if (isInOrder && fits && names.every((name) => bones.numbers.has(name))) {
      budget.add("keys", keys, scope);
      budget.add("segments", segments, scope);
    } else {
      // This finds the place of each fault.
      this.checkParts(byBone, bones, scope);
    }
  }

  private checkParts<Part extends { name: string }, Tracks extends object>(
    byName: Readonly<Record<string, Tracks>> | undefined,
    parts: Names<Part>,
    scope: Scope,
    checkMore?: (part: Part, tracks: Tracks, place: Scope) => void,
  ): void {
    for (const [name, tracks] of Object.entries(byName ?? {})) {
      const [part, place] = [parts.find(name, scope, name), scope.at(name)];
      for (const field in tracks) {
        this.checkKeys(tracks[field] as Keys | undefined, place.at(field));
      }
      if (part !== undefined) {
        checkMore?.(part, tracks, place);
      }
    }
  }

  private checkKeys(keys: Keys | undefined = [], scope: Scope): void {
    const { disorder, segments } = scan(keys);
    if (disorder >= 0) {
      const [at, previous] = [timeOf(keys[disorder]), timeOf(keys[disorder - 1] ?? 0)];
      scope
        .at(disorder)
        .fault(`is at ${at} ms, after a key at ${previous} ms; put keys in the order of time`);
      return;
    }
    this.budget.add("keys", keys.length, scope);
    this.budget.add("segments", segments, scope);
  }

  private checkAttachmentKeys(keys: AttachmentKeysSpec, keyed: Set<AttachmentSpec>, scope: Scope): void {
    const { deform = [], frame = [], name } = keys;
    const spec = this.names.findAttachment(keys, scope, "name");
    this.checkKeys(deform, scope.at("deform"));
    this.checkKeys(frame, scope.at("frame"));
    if (spec === undefined) {
      return;
    }
    if (keyed.has(spec)) {
      scope.fault(`an earlier entry also has keys for ${quote(name)}; join the two`);
    } else if (spec.type === "linkedMesh" && spec.sharesKeys !== false) {
      scope.fault(`${quote(name)} takes the keys of its mesh; give it "sharesKeys": false, or key the mesh`);
    }
    keyed.add(spec);

    const influences = influencesIn(this.names.sourceOf(spec, keys.slot));
    const long = deform.findIndex(({ from = 0, value }) => from + value.length > 2 * influences);
    this.budget.add("deforms", deform.length * influences, scope.at("deform"));
    if (deform.length > 0 && influences === 0) {
      scope.at("deform").fault(`${quote(name)} has no vertices to deform`);
    } else if (long >= 0) {
      const { from = 0, value } = deform[long];
      const reaches = `comes to ${plural(from + value.length, "number")}`;
      scope.at("deform", long, "value").fault(`${reaches}, but ${quote(name)} takes ${2 * influences}`);
    }

    const { sequence } = spec as AttachmentArtSpec;
    const late = frame.findIndex(({ value }) => value >= (sequence?.length ?? 0));
    if (late >= 0) {
      const has = sequence ? `${plural(sequence.length, "picture")}, counted from 0` : 'no "sequence"';
      scope.at("frame", late, "value").fault(`is ${frame[late].value}, but ${quote(name)} has ${has}`);
    }
  }

  private checkOrder(shifts: Readonly<Record<string, number>>, scope: Scope): void {
    const { slots } = this.names;
    const taken = new Map<number, string>();
    for (const [name, shift] of Object.entries(shifts)) {
      if (slots.find(name, scope, name) === undefined || scope.isFull) {
        continue;
      }
      const place = Number(slots.numbers.get(name)) + shift;
      const rival = taken.get(place);
      if (slots.list[place] === undefined) {
        scope.at(name).fault(`moves the slot to place ${place}, outside 0 to ${slots.list.length - 1}`);
      } else if (rival !== undefined) {
        scope.at(name).fault(`moves the slot to place ${place}, which ${quote(rival)} takes too`);
      }
      taken.set(place, name);
    }
  }
}

function timeOf(key: Keys[number]): number {
  return typeof key === "number" ? key : key.at;
}

/** `disorder` is the index of the first key that is earlier than the one before it, or -1. */
function scan(keys: Keys): { disorder: number; segments: number } {
  let [previous, segments] = [0, 0];
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    if (timeOf(key) < previous) {
      return { disorder: index, segments };
    }
    previous = timeOf(key);
    segments += typeof key === "number" ? 0 : (key.segments ?? 0);
  }
  return { disorder: -1, segments };
}

function checkConstraintKeys({ type }: ConstraintSpec, tracks: object, scope: Scope): void {
  const stepped = type === "ik" ? Object.keys(IK_FLAGS) : type === "physics" ? ["reset"] : [];
  const known = [...Object.keys(CONSTRAINT_VALUES[type]), ...stepped];
  for (const [field, keys] of Object.entries(tracks)) {
    if (keys !== undefined && !known.includes(field)) {
      scope.at(field).fault(`a constraint of the type "${type}" has no such keys; ${listNames(known)}`);
    }
  }
}

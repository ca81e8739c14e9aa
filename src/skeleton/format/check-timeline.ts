// All that the tables and the kernel take on trust about a timeline, beyond its schema.
import { plural } from "../../base/errors.js";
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

/** Checks the timelines of one skeleton. */
export class TimelineCheck {
  /** `nestedClips` are the names of the clips of all nested skeletons. */
  constructor(
    private readonly names: SkeletonNames,
    private readonly nestedClips: ReadonlySet<string>,
    private readonly budget: Budget,
  ) {}

  check(spec: TimelineSpec, scope: Scope): void {
    const { bones, slots, constraints } = this.names;
    this.checkParts(spec.bones, bones, scope.at("bones"));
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
    let [previous, segments] = [0, 0];
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      const at = typeof key === "number" ? key : key.at;
      if (at < previous) {
        scope.at(index).fault(`is at ${at} ms, after a key at ${previous} ms; put keys in the order of time`);
        return;
      }
      previous = at;
      segments += typeof key === "number" ? 0 : (key.segments ?? 0);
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

function checkConstraintKeys({ type }: ConstraintSpec, tracks: object, scope: Scope): void {
  const stepped = type === "ik" ? Object.keys(IK_FLAGS) : type === "physics" ? ["reset"] : [];
  const known = [...Object.keys(CONSTRAINT_VALUES[type]), ...stepped];
  for (const [field, keys] of Object.entries(tracks)) {
    if (keys !== undefined && !known.includes(field)) {
      scope.at(field).fault(`a constraint of the type "${type}" has no such keys; ${listNames(known)}`);
    }
  }
}

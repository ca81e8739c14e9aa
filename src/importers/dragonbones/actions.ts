// Events, sounds and orders to play a clip, all of which DragonBones calls actions.
import { quote } from "../../base/suggest.js";
import type { Scope } from "../../model/scope.js";
import type { StepKeySpec, TimelineSpec } from "../../model/timeline-spec.js";
import { type Context, without } from "./context.js";
import type { Acting, Action, Armature } from "./schema.js";

const FIELDS = ["event", "sound", "action", "events", "actions"] as const;

export const nameOfAction = ({ gotoAndPlay, name }: Action): string => gotoAndPlay ?? name;

/** `byDefault` is what its field says of one without a type. */
export function isPlay({ gotoAndPlay, type }: Action, byDefault: boolean): boolean {
  return gotoAndPlay !== undefined || (type === undefined ? byDefault : !/^(frame|sound|10|11)$/i.test(type));
}

export function defaultClipOf(armature: Armature, context: Context): string | undefined {
  const clips = context.clipsOf(armature);
  const wanted = (armature.defaultActions ?? []).filter((action) => isPlay(action, true)).map(nameOfAction);
  return wanted.findLast((name) => clips.has(name)) ?? clips.values().next().value;
}

/** The slots that can show a nested armature. */
export interface Holders {
  /** Those on each bone. */
  readonly onBone: ReadonlyMap<string, readonly string[]>;
  /** The armatures that each can show. */
  readonly armatures: ReadonlyMap<string, ReadonlySet<Armature>>;
}

/** Gathers the actions of one animation from all of its timelines. */
export class Actions {
  readonly events: NonNullable<TimelineSpec["events"]> = [];
  /** By slot. */
  readonly plays = new Map<string, StepKeySpec<string>[]>();
  /** The earliest order for the armature itself to play a clip. */
  next: (StepKeySpec<string> & { place: Scope }) | undefined;

  constructor(
    private readonly holders: Holders,
    private readonly context: Context,
  ) {}

  /** `owner` is the bone and the slot of the timeline that the frame is in. */
  add(frame: Acting, at: number, scope: Scope, owner: { bone?: string; slot?: string } = {}): void {
    for (const field of FIELDS) {
      for (const action of frame[field] ?? []) {
        const { bone = owner.bone, slot = owner.slot, type, ints, floats, strings } = action;
        const name = nameOfAction(action);
        if (name === "") continue;
        if (isPlay(action, field.startsWith("action"))) {
          this.addPlay({ at, value: name }, bone, slot, scope.at(field));
          continue;
        }
        const sound = type === undefined ? field === "sound" : /^(sound|11)$/i.test(type);
        const lists = Object.entries({ ints, floats, strings }).filter(([, list]) => list.length > 0);
        const userData = {
          ...without({ sound: false }, { sound, bone, slot } as object),
          ...Object.fromEntries(lists),
        };
        this.events.push(Object.keys(userData).length > 0 ? { at, name, userData } : { at, name });
      }
    }
  }

  private addPlay(
    key: StepKeySpec<string>,
    bone: string | undefined,
    slot: string | undefined,
    place: Scope,
  ): void {
    const { holders, context, plays } = this;
    if (slot === undefined && bone === undefined) {
      this.next = this.next !== undefined && this.next.at < key.at ? this.next : { ...key, place };
      return;
    }
    const slots = (slot === undefined ? (holders.onBone.get(bone as string) ?? []) : [slot]).filter(
      (name) => {
        const armatures = [...(holders.armatures.get(name) ?? [])];
        context.spend(1 + armatures.length, place);
        return armatures.some((armature) => context.clipsOf(armature).has(key.value));
      },
    );
    if (slots.length === 0) {
      context.warn(place, `no armature that is nested there has the animation ${quote(key.value)}`);
    }
    for (const name of slots) {
      plays.set(name, plays.get(name) ?? []);
      plays.get(name)?.push(key);
    }
  }
}

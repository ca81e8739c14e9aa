import * as v from "valibot";
import { unknownName } from "../base/arguments.js";
import { CelworkError, throwFaults } from "../base/errors.js";
import { fields, flag, list, named, text, tuple } from "../model/schema/parts.js";
import { Scope } from "../model/scope.js";
import { HOLDS_ALL, nowOf } from "../playback/playhead.js";
import type { Json } from "../time/events.js";
import { Blender } from "./blender.js";
import { leavesOf, type Param, type State, UNSET } from "./graph.js";
import { InputQueue } from "./input.js";
import type { Interpreter } from "./interpreter.js";
import {
  checkPlayhead,
  known,
  number,
  playheadSchema,
  restorePlayhead,
  savePlayhead,
} from "./playhead-snapshot.js";
import type { Region } from "./region.js";
import { MACHINE_LIMITS } from "./schema.js";

const VERSION = 1;

const regionSchema = fields({
  name: v.optional(text),
  state: text,
  elapsed: number,
  speed: number,
  carriedSpeed: number,
  pace: v.pipe(number, v.notValue(0, "must not be 0")),
  weight: v.optional(number),
  isStuck: flag,
  place: v.optional(tuple("[x, y]", [number, number])),
  nextStep: v.optional(number),
  playhead: playheadSchema,
});

const snapshotSchema = fields({
  version: v.literal(VERSION, `must be ${VERSION}; this is not what this release's toJSON gives`),
  time: v.optional(number),
  isStarted: flag,
  // A trigger is here only while it may be waiting.
  values: named(number, MACHINE_LIMITS.params),
  inputs: list(fields({ at: number, param: text, value: number }), 0, Infinity),
  heading: v.optional(number),
  hold: v.optional(v.pipe(number, v.minValue(0, "must be 0 or more"))),
  springs: v.optional(
    fields({
      state: list(number, 0, Infinity),
      age: number,
      steps: number,
      isSwinging: flag,
      moved: v.optional(list(number, 6, 6)),
    }),
  ),
  layers: list(regionSchema, 1, MACHINE_LIMITS.layers + 1),
});

type Snapshot = v.InferOutput<typeof snapshotSchema>;
type SavedRegion = Snapshot["layers"][number];

export function save({ host, graph, values, inputs, regions, isStarted, restoredAt }: Interpreter): Json {
  const now = host.clock?.now ?? NaN;
  const params = [...graph.params.values()].filter(({ index }) => values[index] !== UNSET);
  const snapshot: Snapshot = {
    version: VERSION,
    time: known(now) ?? known(restoredAt),
    isStarted,
    values: Object.fromEntries(params.map(({ name, index }) => [name, values[index]])),
    inputs: (inputs?.all ?? []).map(({ at, param, value }) => ({ at, param: param.name, value })),
    heading: host.heading,
    hold: host.extras?.clocks?.own.holdAt(now) || undefined,
    springs: host.extras?.springs?.save(),
    layers: regions.map(saveRegion),
  };
  // This drops what is undefined, and copies the weights, which change in place.
  return JSON.parse(JSON.stringify(snapshot));
}

function saveRegion(region: Region): SavedRegion {
  const { layer, state, elapsed, speed, carriedSpeed, pace, head, isStuck, blender } = region;
  return {
    name: layer.name,
    state: state.path,
    elapsed,
    speed,
    carriedSpeed,
    pace,
    weight: head.weight,
    isStuck,
    place: blender && state.blend?.damping ? [blender.x, blender.y] : undefined,
    nextStep: blender && known(blender.nextStep),
    playhead: savePlayhead(head),
  };
}

/** Checks all of a snapshot before it changes anything. */
export function restore(machine: Interpreter, given: unknown): void {
  const { host, graph, regions, values } = machine;
  const scope = Scope.root().at("snapshot");
  const saved = scope.parse(snapshotSchema, given);
  throwFaults(scope.faults);
  const paramOf = (name: string): Param =>
    graph.params.get(name) ?? missing("parameter", name, graph.params.keys());
  const newValues = Object.entries(saved.values).map(([name, value]) => ({ param: paramOf(name), value }));
  const inputs = saved.inputs.map((input) => ({ ...input, param: paramOf(input.param), isRestored: true }));
  if (String(saved.layers.map(({ name }) => name)) !== String(graph.layers.map(({ name }) => name))) {
    throw new CelworkError("invalid-data", "the snapshot is of a graph with other layers");
  }
  const states = saved.layers.map(({ state, playhead }, index): State => {
    const leaves = new Map(leavesOf(graph.layers[index]).map((leaf) => [leaf.path, leaf]));
    checkPlayhead(regions[index].head, playhead);
    return leaves.get(state) ?? missing("state", state, leaves.keys());
  });
  const blenders = states.map(
    (state, index) => state.blend && new Blender(state, regions[index].head, host, values),
  );

  machine.isBusy = true;
  values.splice(0, values.length, ...graph.firstValues);
  for (const { param, value } of newValues) {
    values[param.index] = value;
  }
  const own = host.extras?.clocks?.own;
  if (saved.hold || own?.hold) {
    Object.assign(own ?? {}, { hold: 0 });
    host.pauseFor?.(saved.hold ?? 0);
  }
  if (host.heading !== undefined) {
    host.heading = saved.heading ?? host.heading;
  }
  regions.forEach((region, index) => {
    region.state = states[index];
    region.blender = blenders[index];
    restoreRegion(region, saved.layers[index]);
    region.carriedPause = (host.flags & HOLDS_ALL) !== 0;
  });
  host.extras?.springs?.restore(saved.springs);
  machine.inputs = new InputQueue(inputs);
  machine.isStarted = saved.isStarted;
  machine.restoredAt = saved.time ?? NaN;
  machine.noteInput();
  machine.isBusy = false;
  machine.plan();
}

function restoreRegion(region: Region, saved: SavedRegion): void {
  const { head, blender } = region;
  const { elapsed, speed, carriedSpeed, pace, isStuck, place, nextStep = Infinity, weight = 1 } = saved;
  const rate = Math.abs(speed) * carriedSpeed;
  Object.assign(region, { elapsed, ownSpeed: speed, carriedSpeed, rate, pace, isStuck, taken: undefined });
  if (blender !== undefined && place !== undefined) {
    Object.assign(blender, { x: place[0], y: place[1], nextStep });
  }
  if (head.weight !== undefined) {
    head.weight = weight;
  }
  restorePlayhead(head, saved.playhead);
  region.restoredAt = nowOf(head);
}

function missing(noun: string, name: string, names: Iterable<string>): never {
  throw unknownName(noun, name, names);
}

import {
  evaluateLayeredChannel,
  evaluateLayeredProperty,
  type FBXCurveNodeData,
} from "@babylonjs/loaders/FBX/interpreter/animation.js";
import type { FBXCurveData, Vec3 } from "@babylonjs/loaders/FBX/interpreter/animationCurve.js";
import { groupBy } from "../../base/group-by.js";
import type { RigClipSpec, TrackSpec } from "../../rig/data/spec.js";
import { nameClips } from "../model/clip-names.js";
import { TrackBuilder } from "../model/track-builder.js";
import { type MorphChannel, weightsAt } from "./read-morphs.js";
import type { FbxNode } from "./read-nodes.js";
import { type CurveSource, readTakes, type Take } from "./read-takes.js";
import { sampleTimes } from "./sample-times.js";
import type { FbxScene } from "./scene.js";

const PARTS = [
  ["translation", "T"],
  ["rotation", "R"],
  ["scale", "S"],
] as const;

/** Makes a clip of each take that moves something. `morphs` has the channels of each node with a mesh. */
export function readClips(
  scene: FbxScene,
  nodes: ReadonlyMap<number, FbxNode>,
  morphs: ReadonlyMap<FbxNode, readonly MorphChannel[]>,
): RigClipSpec[] {
  const uses = [...morphs].flatMap(([node, channels]) => channels.map(({ id }) => ({ id, node })));
  const usesByChannel = groupBy(uses, ({ id }) => id);
  const clips = readTakes(scene).flatMap((take) => {
    const sampler = new TakeSampler(take, scene);
    const targets = [...sampler.sources.keys()];
    const morphed = new Set(targets.flatMap((id) => usesByChannel.get(id) ?? []).map(({ node }) => node));
    const tracks = [
      ...targets.flatMap((id) => nodes.get(id) ?? []).flatMap((node) => sampler.transformTracks(node)),
      ...[...morphed].map((node) => sampler.morphTrack(node, morphs.get(node) ?? [])),
    ];
    return sampler.hasKeys
      ? { name: take.name, tracks, duration: sampler.millisecondsAt(sampler.span[1]) }
      : [];
  });
  const names = nameClips(
    clips.map(({ name }) => name),
    scene.file,
  );
  return clips.map((clip, index) => ({ ...clip, name: names[index] }));
}

/** FBX has a curve for each number, with angles in Euler degrees, on layers. A rig has whole transforms at keys. */
class TakeSampler {
  readonly sources: Map<number, CurveSource[]>;
  readonly span: readonly [number, number];
  hasKeys = false;

  constructor(
    private readonly take: Take,
    private readonly scene: FbxScene,
  ) {
    this.sources = groupBy(take.sources, ({ target }) => target);
    this.span = take.span;
  }

  /** Rounded to a nanosecond, so that a whole second is 1000 ms exactly. */
  millisecondsAt(seconds: number): number {
    return Math.round((seconds - this.span[0]) * 1e9) / 1e6;
  }

  transformTracks({ id, index, pose, rest, transform }: FbxNode): TrackSpec[] {
    const sources = this.read(id);
    const times = this.timesOf(sources, 1);
    const [translationAt, rotationAt, scaleAt] = PARTS.map(([part, type]) => {
      const own = sources.filter((source) => source.type === type);
      const at = (time: number): Vec3 =>
        evaluateLayeredChannel(own, this.take.layers, type, transform[part], transform.rotationOrder, time);
      const held =
        own.length <= 1 && own.every(({ curves }) => curves.every(isFlat)) ? at(times[0]) : undefined;
      return held ? () => held : at;
    });
    const builders = PARTS.map(([part]) => new TrackBuilder(index, part));
    for (const time of times) {
      const { translation, rotation, scale } = pose(translationAt(time), rotationAt(time), scaleAt(time));
      const at = this.millisecondsAt(time);
      builders[0].add(at, translation);
      builders[1].add(at, rotation);
      builders[2].add(at, scale);
    }
    // A turn about a pivot moves a node that has no curves for that.
    return PARTS.flatMap(([part, type], at) =>
      sources.some((source) => source.type === type && source.curves.length > 0) ||
      !builders[at].holds(rest[part])
        ? builders[at].finish()
        : [],
    );
  }

  morphTrack({ index }: FbxNode, channels: readonly MorphChannel[]): TrackSpec {
    const sources = channels.map(({ id }) =>
      this.read(id).map((source) => ({ ...source, defaultValues: undefined })),
    );
    const builder = new TrackBuilder(index, "morphWeights");
    const width = channels.reduce((count, { shapes }) => count + shapes.length, 0);
    for (const time of this.timesOf(sources.flat(), width / 8)) {
      const weights = channels.flatMap((channel, at) => {
        const name = sources[at][0]?.curves[0]?.channel ?? "";
        const [percent] = evaluateLayeredProperty(
          sources[at],
          this.take.layers,
          [name],
          [channel.restPercent],
          time,
        );
        return weightsAt(channel, percent);
      });
      builder.add(this.millisecondsAt(time), weights);
    }
    return builder.finish();
  }

  private read(target: number): FBXCurveNodeData[] {
    return (this.sources.get(target) ?? []).map((source) => source.read());
  }

  /** `cost` is the work of one sample, where a node's is 1. */
  private timesOf(sources: readonly FBXCurveNodeData[], cost: number): number[] {
    const { layers } = this.take;
    const curves = sources.flatMap((source) => source.curves);
    this.hasKeys ||= curves.some(({ keys }) => keys.length > 0);
    const weights = layers.flatMap(({ weightCurve }) => weightCurve ?? []);
    const moving = [...curves, ...weights].filter((curve) => !isFlat(curve));
    const times = sampleTimes(moving, this.span, this.scene);
    const keyCount = moving.reduce((count, { keys }) => count + keys.length, 0);
    const work = Math.max(cost, curves.length / 9) * layers.length;
    this.scene.budget.spend("keys", (times.length + 16) * 3 * work + keyCount / 3);
    return times;
  }
}

function isFlat({ keys }: FBXCurveData): boolean {
  return keys.every(({ value, leftDy, rightDy }) => value === keys[0].value && leftDy === 0 && rightDy === 0);
}

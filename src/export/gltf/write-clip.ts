import { groupBy } from "../../base/group-by.js";
import type { RigClip } from "../../rig/data/rig-clip.js";
import type { Skeleton } from "../../rig/data/skeleton.js";
import { Track } from "../../rig/data/track.js";
import type { GlbBuilder } from "./glb-builder.js";
import { keysOf } from "./track-keys.js";

const INTERPOLATIONS = { linear: "LINEAR", step: "STEP", cubic: "CUBICSPLINE" };

/** `meshNodes` has, for each bone with morph targets, the nodes that show its meshes. */
export function writeClip(
  builder: GlbBuilder,
  { name, duration, events, tracks }: RigClip,
  { bones, slots }: Skeleton,
  meshNodes: ReadonlyMap<number, readonly number[]>,
): void {
  const isMorph = ({ slot }: Track): boolean => slots[slot]?.bone < slot;
  const morphs = groupBy(
    tracks.filter(isMorph).sort((a, b) => a.slot - b.slot),
    ({ slot }) => slots[slot].bone,
  );
  // The tracks that make up one channel: a bone's weights are kept three to a track.
  const groups = [
    ...tracks.filter((track) => !isMorph(track)).map((track) => [track]),
    ...[...morphs].flatMap(([bone, group]) => (meshNodes.has(bone) ? [group] : [])),
  ];
  if (groups.length === 0) {
    // An animation needs a channel, so this one holds a bone at rest.
    groups.push([
      new Track(
        0,
        "scale",
        "linear",
        Float64Array.of(0),
        Float32Array.of(...(bones[0]?.scale ?? [1, 1, 1]), 0),
      ),
    ]);
  }
  // An animation lasts until its last key.
  const isShort = groups.every(([{ times }]) => times[times.length - 1] < duration);
  const inputs = new Map<string, number>();
  const samplers: object[] = [];
  const channels = groups.flatMap((group, sampler) => {
    const [first] = group;
    const keys = group.map((track) => keysOf(track, duration, isShort && sampler === 0));
    const { seconds, interpolation, rows } = keys[0];
    const bone = slots[first.slot]?.bone ?? 0;
    const each = first.property === "rotation" ? 4 : 3;
    const width = isMorph(first) ? bones[bone].morphWeights.length : each;
    const values = new Float32Array(rows.length * width).map((_, at) => {
      const [row, column] = [Math.floor(at / width), at % width];
      return keys[Math.floor(column / each)].rows[row][column % each];
    });
    const input = inputs.get(String(seconds)) ?? builder.addAccessor(seconds, "SCALAR", undefined, true);
    inputs.set(String(seconds), input);
    const output = builder.addAccessor(values, isMorph(first) ? "SCALAR" : each === 4 ? "VEC4" : "VEC3");
    samplers.push({ input, output, interpolation: INTERPOLATIONS[interpolation] });
    const [nodes, path] = isMorph(first) ? [meshNodes.get(bone) ?? [], "weights"] : [[bone], first.property];
    return nodes.map((node) => ({ sampler, target: { node, path } }));
  });
  builder.add("animations", { name, channels, samplers, extras: events.length > 0 ? { events } : undefined });
}

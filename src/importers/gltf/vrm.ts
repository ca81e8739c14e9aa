import { quat, vec3 } from "gl-matrix";
import { isObject } from "../../model/schema/parts.js";
import type { Scope } from "../../model/scope.js";
import { humanoidRoles } from "../../rig/data/humanoid-map.js";
import type { RigSpec, TrackSpec } from "../../rig/data/spec.js";
import { product } from "../../rig/data/transforms.js";
import { type Gltf, missingEntry } from "./schema.js";

/** VRM 1.0 starts a thumb one joint earlier than 0.x. */
const RENAMED: Readonly<Record<string, string>> = {
  ThumbProximal: "ThumbMetacarpal",
  ThumbIntermediate: "ThumbProximal",
};
const HALF_TURN = [0, 1, 0, 0];
const HALF_TURN_MATRIX = [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1];

export function isVrm({ extensions }: Gltf): boolean {
  return isObject(extensions?.VRMC_vrm ?? extensions?.VRM);
}

/** Adds an avatar's map of its bones. One of VRM 0.x faces -z, and is turned to face +z like any other model. */
export function withVrm(spec: RigSpec, { extensions }: Gltf, root: Scope): RigSpec {
  const isOld = !isObject(extensions?.VRMC_vrm);
  const key = isOld ? "VRM" : "VRMC_vrm";
  const given = fieldOf(fieldOf(extensions?.[key], "humanoid"), "humanBones");
  const place = root.at("extensions", key, "humanoid", "humanBones");
  const entries: [string, unknown][] = Array.isArray(given)
    ? given.map((entry) => [renamed(fieldOf(entry, "bone")), entry])
    : Object.entries(isObject(given) ? given : {});
  const humanoid: Record<string, number> = {};
  const parts = new Set<string>(humanoidRoles());
  const taken = new Set<number>();
  for (const [part, entry] of entries.filter(([name]) => parts.has(name))) {
    const node = fieldOf(entry, "node");
    if (typeof node === "number" && spec.bones[node] !== undefined && !taken.has(node)) {
      humanoid[part] = node;
      taken.add(node);
    } else if (typeof node === "number" && node !== -1) {
      const problem = taken.has(node)
        ? `nodes[${node}] is already another part`
        : missingEntry("nodes", node, spec.bones.length);
      place.warn(`${part} is left out: ${problem}`);
    }
  }
  return { ...(isOld ? turnedAround(spec) : spec), ...(taken.size > 0 && { humanoid }) };
}

function fieldOf(value: unknown, name: string): unknown {
  return isObject(value) ? value[name] : undefined;
}

function renamed(part: unknown): string {
  return typeof part === "string" ? part.replace(/Thumb\w+$/, (joint) => RENAMED[joint] ?? joint) : "";
}

function turnedAround(spec: RigSpec): RigSpec {
  const isRoot = (bone: number): boolean => spec.bones[bone].parent === -1;
  const bones = spec.bones.map((bone, index) => {
    if (!isRoot(index)) {
      return bone;
    }
    const { matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1] } = bone;
    return matrix
      ? { ...bone, matrix: product(HALF_TURN_MATRIX, matrix) }
      : { ...bone, translation: turned("translation", translation), rotation: turned("rotation", rotation) };
  });
  const turnTrack = (track: TrackSpec): TrackSpec =>
    isRoot(track.bone as number) && (track.property === "translation" || track.property === "rotation")
      ? { ...track, values: turned(track.property, track.values as Float32Array) }
      : track;
  return {
    ...spec,
    bones,
    clips: spec.clips?.map((clip) => ({ ...clip, tracks: clip.tracks.map(turnTrack) })),
  };
}

function turned(property: "translation" | "rotation", given: ArrayLike<number>): Float64Array {
  const values = new Float64Array(given);
  const width = property === "rotation" ? 4 : 3;
  for (let at = 0; at < values.length; at += width) {
    const value = values.subarray(at, at + width);
    if (property === "rotation") {
      quat.multiply(value, HALF_TURN, value);
    } else {
      vec3.multiply(value, value, [-1, 1, -1]);
    }
  }
  return values;
}

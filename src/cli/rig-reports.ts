import { CelworkError, plural } from "../base/errors.js";
import type { RigData } from "../rig/rig-data.js";
import { RigPlayer } from "../rig/rig-player.js";
import { clipNameOf } from "./model-flags.js";
import { sidecarPathOf } from "./sidecar-reports.js";
import { printReport, rounded } from "./terminal.js";

// What `info` and `sample` print for a 3D model.

interface RigSampleFlags {
  readonly clip?: string;
  readonly heading?: number;
  readonly at?: readonly number[];
  readonly json?: boolean;
}

export function describeRig(file: string, rig: RigData, asJson?: boolean): void {
  const { format, warnings, humanoid = null } = rig;
  const clips = rig.clips.map(({ name, duration, tracks }) => ({ name, duration, tracks: tracks.length }));
  const nodes = rig.bones.map(({ name, parent }, index) => {
    return { index, name: name || null, parent: parent < 0 ? null : parent };
  });
  const skins = rig.skins.map(({ joints }) => ({ joints }));
  const meshes = rig.meshes.map(({ name, bone, skin = null, positions, indices, targets }) => {
    const [vertices, triangles] = [positions.length / 3, indices.length / 3];
    return { name: name || null, node: bone, skin, vertices, triangles, morphTargets: targets.length };
  });
  const joints = new Set(skins.flatMap((skin) => skin.joints));
  const triangles = meshes.reduce((sum, mesh) => sum + mesh.triangles, 0);
  const facts = [
    format,
    plural(clips.length, "clip"),
    plural(nodes.length, "node"),
    plural(joints.size, "joint"),
    plural(triangles, "triangle"),
    ...(humanoid ? ["humanoid"] : []),
  ];
  const nameOf = (node: number | null): string => (node === null ? "" : (nodes[node].name ?? String(node)));
  const roles = new Map(Object.entries(humanoid ?? {}).map(([role, node]) => [node, role]));
  const kindOf = (node: number): string =>
    joints.has(node) ? "joint" : meshes.some((mesh) => mesh.node === node) ? "mesh" : "";
  const tables = [
    [
      ["clip", "duration", "tracks"],
      ...clips.map(({ name, duration, tracks }) => [name, `${rounded(duration)} ms`, String(tracks)]),
    ],
    [
      ["node", "name", "parent", "kind", ...(humanoid ? ["humanoid"] : [])],
      ...nodes.map(({ index, name, parent }) => [
        String(index),
        name ?? "",
        nameOf(parent),
        kindOf(index),
        ...(humanoid ? [roles.get(index) ?? ""] : []),
      ]),
    ],
  ].filter((rows) => rows.length > 1);
  const json = {
    format,
    sidecar: sidecarPathOf(rig),
    bounds: asJson && new RigPlayer(rig).bounds,
    nodes,
    humanoid,
    skins,
    meshes,
    clips,
    warnings,
  };
  printReport(asJson, json, `${file}: ${facts.join(", ")}`, ...tables);
}

export function sampleRig(rig: RigData, flags: RigSampleFlags): void {
  if (flags.heading !== undefined) {
    throw new CelworkError("invalid-argument", "a 3D model takes no --heading");
  }
  const chosen = flags.clip === undefined ? rig.clips.at(0) : rig.clip(clipNameOf(rig, flags.clip));
  const clip = chosen?.name ?? null;
  const player = new RigPlayer(rig);
  if (clip !== null) {
    player.play(clip, { startTime: 0 });
  }
  const samples = (flags.at ?? [0]).map((time) => {
    player.update(time);
    const matrices = player.boneMatrices;
    const nodes = rig.bones.map(({ name }, index) => {
      const matrix = Array.from(matrices.subarray(index * 16, index * 16 + 16), shortestOf);
      return { index, name: name || null, matrix };
    });
    return { time, clip, nodes };
  });
  const rows = samples.flatMap(({ time, nodes }) =>
    nodes.map(({ index, name, matrix }) => [
      String(time),
      clip ?? "(rest)",
      `${index} ${name ?? ""}`,
      matrix.map(rounded).join(" "),
    ]),
  );
  printReport(flags.json, samples, [["time", "clip", "node", "matrix"], ...rows]);
}

/** A single float without the digits that widening it to a double adds: 0.1, not 0.10000000149011612. */
function shortestOf(single: number): number {
  const candidates = [6, 7, 8, 9].map((digits) => Number(single.toPrecision(digits)));
  return candidates.find((candidate) => Math.fround(candidate) === single) ?? single;
}

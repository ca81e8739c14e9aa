import { CelworkError } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { SourceFile } from "../../loader/source-file.js";
import type { BoneKey, RigSpec } from "../../rig/data/spec.js";
import { RigData } from "../../rig/rig-data.js";

/** Says where a place in a rig's spec, such as "bones[3].scale", is in the file: a part of it, and a field of that. */
export type Locate = (place: string) => [part: string, field: string];

/** The rig's own checks repair bad numbers. What they warn of or refuse is reported at its place in the file. */
export function buildRig(spec: RigSpec, format: string, file: SourceFile, locate = byNames(spec)): RigData {
  try {
    const rig = new RigData(spec, (place, problem, repair) =>
      file.warn(`${locate(place).join(": ")} ${problem}; ${repair}`),
    );
    // A mesh that several nodes show is read, and warned of, for each.
    rig.noteSource(format, [...new Set(file.scope.warnings)]);
    return rig;
  } catch (error) {
    if (!(error instanceof CelworkError)) {
      throw error;
    }
    const { code, reason, place = "" } = error.faults[0];
    throw new CelworkError(code, reason, { place: locate(place).filter(Boolean).join(".") });
  }
}

/** For a format whose parts are known by their names. */
function byNames({ bones, meshes = [], clips = [] }: RigSpec): Locate {
  const node = (bone: BoneKey): string => `node ${quote(bones[Number(bone)].name ?? "")}`;
  return (place) => {
    const [, list, index, track, field] =
      /^(bones|meshes|clips)\[(\d+)\](?:\.tracks\[(\d+)\])?\.?(.*)/.exec(place) ?? [];
    if (list === "clips") {
      const { name, tracks } = clips[Number(index)];
      const moved = track && `, ${tracks[Number(track)].property} of ${node(tracks[Number(track)].bone)}`;
      return [`clip ${quote(name)}${moved ?? ""}`, field];
    }
    return list ? [node(list === "bones" ? index : meshes[Number(index)].bone), field] : [place, ""];
  };
}

// `bake` checks these names too, but it cannot say where in the file they are.

import type { Scope } from "../../model/scope.js";
import type { RigData } from "../../rig/rig-data.js";
import { knownClips, knownNames } from "../plan/names.js";
import { namedMeshes } from "../plan/select-meshes.js";
import type { BakeSettings } from "./spec.js";

export function checkClipNames(rig: RigData, settings: BakeSettings, scope: Scope): void {
  for (const key of ["clips", "loop", "once"] as const) {
    for (const [name, place] of scope.at(key).each(settings[key])) {
      place.attempt(() => knownClips(rig, [name]));
    }
  }
}

export function checkNodeNames(rig: RigData, settings: BakeSettings, scope: Scope): void {
  const { inPlace, hide, only, hideMeshes, equipment = {} } = settings;
  const checkNodes = (names: readonly string[] | undefined, list: Scope): void => {
    for (const [name, place] of list.each(names))
      place.attempt(() => knownNames([name], "node", rig.skeleton.names));
  };
  const checkMeshes = (keys: BakeSettings["hideMeshes"], list: Scope): void => {
    for (const [key, place] of list.each(keys)) place.attempt(() => namedMeshes(rig, [key], "this list"));
  };
  if (typeof inPlace === "string") {
    scope.at("inPlace").attempt(() => knownNames([inPlace], "bone", rig.skeleton.names));
  }
  checkNodes(hide, scope.at("hide"));
  checkNodes(only, scope.at("only"));
  checkMeshes(hideMeshes, scope.at("hideMeshes"));
  for (const [name, { nodes, meshes }] of Object.entries(equipment)) {
    checkNodes(nodes, scope.at("equipment", name, "nodes"));
    checkMeshes(meshes, scope.at("equipment", name, "meshes"));
  }
}

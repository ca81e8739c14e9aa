import { addSocket } from "../bake/settings/add-socket.js";
import type { SocketSettings } from "../bake/settings/spec.js";
import { CelworkError } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import { isNumeral } from "../model/schema/text-forms.js";
import type { RigData } from "../rig/rig-data.js";

/** Reads `--socket`, adds the socket to the rig if it is a new one, and gives its name. */
export function defineSocket(rig: RigData, text: string): string {
  return addSocket(rig, parseSocket(rig, text));
}

/** A name, or `NAME=BONE@x,y,z,rx,ry,rz` for a new socket. */
export function parseSocket(rig: RigData, text: string): string | SocketSettings {
  const isBone = (name: string): boolean => rig.bones.some((bone) => bone.name === name);
  const [, name, place] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (name === undefined || isBone(text)) {
    return text;
  }
  const at = isBone(place) ? -1 : place.lastIndexOf("@");
  const numerals = at < 0 ? ["0", "0", "0"] : place.slice(at + 1).split(",");
  if (![3, 6].includes(numerals.length) || !numerals.every(isNumeral)) {
    const reason = `--socket ${quote(text)} needs x,y,z or x,y,z,rx,ry,rz after its "@"`;
    throw new CelworkError("invalid-argument", reason);
  }
  const [x, y, z, aboutX, aboutY, aboutZ] = numerals.map(Number);
  return {
    name,
    bone: at < 0 ? place : place.slice(0, at),
    translation: at < 0 ? undefined : [x, y, z],
    angles: numerals.length > 3 ? [aboutX, aboutY, aboutZ] : undefined,
  };
}

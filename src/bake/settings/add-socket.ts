import { quat } from "gl-matrix";
import type { RigData } from "../../rig/rig-data.js";
import { knownSockets } from "../plan/names.js";
import type { SocketSettings } from "./spec.js";

/** Adds a socket to the rig, unless it is only the name of one. Gives its name. */
export function addSocket(rig: RigData, socket: string | SocketSettings): string {
  if (typeof socket === "string") {
    return socket;
  }
  const { name, translation = [0, 0, 0], angles = [0, 0, 0], scale } = socket;
  const [bone] = typeof socket.bone === "string" ? knownSockets(rig, [socket.bone]) : [socket.bone];
  rig.addSocket(name, { bone, offset: { translation, rotation: quat.fromEuler([], ...angles), scale } });
  return name;
}

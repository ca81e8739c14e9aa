import { CelworkError } from "../../base/errors.js";
import type { Sidecar } from "../../loader/sidecar/sidecar.js";
import type { RigData } from "../../rig/rig-data.js";
import { eventsWithin } from "./add-to-clip.js";
import { FOLLOWERS } from "./applied.js";
import { fingerprintOfTracks } from "./fingerprint.js";
import { Follower } from "./follow.js";

const NO_EFFECT = "has no effect on a 3D model, which takes sockets on bones, and events for its clips";

/** Adds a sidecar's sockets and events to a model. */
export function applySidecarToRig(rig: RigData, sidecar: Sidecar): RigData {
  const clips = new Map(rig.clips.map((clip) => [clip.name, clip]));
  const { skeleton, bones } = rig;
  const follower = new Follower(sidecar, {
    whole: undefined,
    names: new Map([...clips.keys()].map((name) => [name, false])),
    frameCountOf: () => 0,
    fingerprintsOf(name) {
      // Clips of one model share most of their constant tracks.
      const tracks = (clips.get(name)?.tracks ?? []).filter(({ isConstant }) => !isConstant);
      return [
        fingerprintOfTracks(
          tracks.map(({ slot, property, values }) => [
            `${bones[skeleton.slots[slot].bone].name} ${property}`,
            values.map((value) => Math.round(value * 1000)).join(),
          ]),
        ),
      ];
    },
  });
  for (const field of sidecar.namesAt([])) {
    if (!["$schema", "sidecar", "sockets", "clips", "seen"].includes(field)) sidecar.warn([field], NO_EFFECT);
  }
  for (const entry of follower.clips) {
    for (const field of sidecar.namesAt(entry.path)) {
      if (field !== "events" && field !== "frames") sidecar.warn([...entry.path, field], NO_EFFECT);
    }
    for (const event of eventsWithin(rig.clip(entry.name).duration, entry, sidecar)) {
      follower.spend(rig.clip(entry.name).events.length / 100);
      rig.addEvent(entry.name, event);
    }
  }
  for (const [name, socket] of Object.entries(sidecar.spec.sockets ?? {})) {
    try {
      if (Array.isArray(socket) || Array.isArray(socket.offset)) {
        const form = '{ "bone": …, "offset": { "translation": [x, y, z] } }';
        throw new CelworkError("invalid-data", `a model's socket has the form ${form}`);
      }
      rig.addSocket(name, { bone: socket.bone, offset: socket.offset });
    } catch (error) {
      if (!(error instanceof CelworkError)) throw error;
      sidecar.warn(["sockets", name], `is not applied: ${error.message}`);
    }
  }
  rig.noteSource(rig.format, sidecar.warnings);
  FOLLOWERS.set(rig, follower);
  return rig;
}

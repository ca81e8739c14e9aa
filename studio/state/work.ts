import type { Signal } from "@preact/signals";
import type { RigData } from "celwork/rig";
import type { Socket } from "../rig/rig-session.js";

/** Where something that is open came from. */
export interface Origin {
  /** A file name, with no folder. */
  readonly name: string;
  /** Its path within the server's folder, if it lies there. */
  readonly path?: string;
  /** Stands for what that file and its images held when they were read or written. */
  readonly stamp?: string;
}

/** A 3D model that is open. It can be looked at and baked, but not edited. */
export interface Model {
  readonly rig: RigData;
  readonly origin: Origin;
  /** Those that the user has added, which no file holds. */
  readonly sockets: Signal<readonly Socket[]>;
}

/** "hero" for "hero.cel.json". */
export function stemOf(name: string): string {
  return name.replace(/(?<=.)(\.cel)?\.[^.]*$/i, "");
}

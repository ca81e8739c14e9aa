import type { RigData } from "celwork/rig";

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
}

/** "hero" for "hero.cel.json". */
export function stemOf(name: string): string {
  return name.replace(/(?<=.)(\.cel)?\.[^.]*$/i, "");
}

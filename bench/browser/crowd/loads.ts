/** What the characters do, and how they are seen. */
export interface CrowdLoad {
  /** The game moves all on every frame, listens to all, and gives each a new clip every 5 s, with a crossfade of 150 ms. */
  readonly isGame?: boolean;
  readonly hasShadows?: boolean;
  /** The camera takes in about a tenth of the field. */
  readonly isClose?: boolean;
  /** Each shows two clips at once, which the shader cannot do. */
  readonly blends?: boolean;
}

/** A `CrowdMesh`; a `Crowd` that poses all into its arrays, which are uploaded; three.js's own skinned meshes. */
export type Entrant = "mesh" | "arrays" | "three";

export interface CrowdJob {
  readonly load: CrowdLoad;
  readonly count: number;
  readonly entrants: readonly Entrant[];
  /** The later half are timed. */
  readonly frames: number;
}

declare global {
  interface Window {
    /** Each entrant's median frame, in milliseconds. */
    raceCrowds(job: CrowdJob): Promise<number[]>;
  }
}

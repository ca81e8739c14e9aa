import { refuse } from "../../base/arguments.js";
import { type Cue, Schedule } from "../../time/schedule.js";
import { RIG_LIMITS } from "../data/checks.js";
import { Poser } from "../kernel/poser.js";
import { RigData } from "../rig-data.js";
import { Performance } from "./performance.js";
import { RootMotion } from "./root-motion.js";
import { PLAIN, type Sampling } from "./sampler.js";

/** Blends whose weights keep changing never repeat, so what is kept is bounded. */
const MOST_KEPT = 1024;
const SPARE_BYTES = 2 ** 23;

/** What all the players of one rig share: the kernels with its tables, and the schedules that have been played. */
export class Repertoire {
  poser: Poser;
  /** Scratch for the weights of one blend. */
  readonly shares = new Float64Array(RIG_LIMITS.blendedClips);
  private readonly performances = new Map<string, Performance>();
  private readonly schedules = new Map<string, Schedule<Performance>>();
  private readonly inPlaceByBone = new Map<number, Sampling>();
  private revision = 0;
  /** The bytes that the poser held when it was first checked. */
  private settledBytes: number | undefined = undefined;

  private constructor(readonly rig: RigData) {
    this.poser = new Poser(rig);
  }

  static of(rig: RigData): Repertoire {
    if (!(rig instanceof RigData)) {
      refuse("the rig", "a RigData, such as `await loadRig(file)` gives", rig);
    }
    const repertoire = rig.shared instanceof Repertoire ? rig.shared : new Repertoire(rig);
    rig.shared = repertoire;
    return repertoire;
  }

  /** Each cue's name is a recipe's JSON. */
  schedule(cues: readonly Cue[], origin: number): Schedule<Performance> {
    if (this.revision !== this.rig.revision || this.performances.size > MOST_KEPT) {
      this.revision = this.rig.revision;
      this.dropStaleTables();
      this.performances.clear();
      this.schedules.clear();
    }
    const isShared = cues.length === 1 && origin === 0;
    const known = isShared ? this.schedules.get(cues[0].name) : undefined;
    const schedule = known ?? new Schedule(cues, (recipe) => this.performance(recipe), 0, origin);
    if (isShared) {
      this.schedules.set(cues[0].name, schedule);
    }
    return schedule;
  }

  /**
   * Replaced clips and old masks leave their tables behind. Once those may have doubled the memory, a new poser
   * takes over, and writes the tables that are still used as it meets them. Call it only between poses.
   */
  dropStaleTables(): void {
    const { usedBytes } = this.poser.heap;
    this.settledBytes ??= usedBytes;
    if (usedBytes > 2 * this.settledBytes + SPARE_BYTES) {
      this.poser = new Poser(this.rig);
      this.settledBytes = undefined;
    }
  }

  /** The sampling that keeps a root bone over one spot. */
  inPlace(bone: number): Sampling {
    const sampling = this.inPlaceByBone.get(bone) ?? { ...PLAIN, root: new RootMotion(this.rig, bone) };
    this.inPlaceByBone.set(bone, sampling);
    return sampling;
  }

  private performance(recipe: string): Performance {
    const performance = this.performances.get(recipe) ?? new Performance(JSON.parse(recipe), this.rig);
    this.performances.set(recipe, performance);
    return performance;
  }
}

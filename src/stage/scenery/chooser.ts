import type { Space } from "../space.js";
import type { Sprite } from "../sprite.js";
import { type SceneryHost, ScenerySet } from "./scenery-set.js";
import { Survey } from "./survey.js";

/** Fewer sprites than this in one space are not worth a part of their own. */
const FEWEST_IN_SPACE = 64;
/** Adding to a space costs a look at all that it has. So it waits for this many, or for this share at a round's end. */
const BATCH = 2048;
const LEAST_SHARE = 1 / 1024;
/** Where a space shows this many, those out of view are taken too, so that scrolling brings no work for each. */
const MANY_IN_VIEW = 4096;
/** Scenery is given up if the CPU has to work it all out more often than once in so many frames. */
const FRAMES_FOR_MERGE = 16;
const MERGES_IN_HAND = 4;
/** Frames until it is tried again. This doubles each time. */
const FIRST_PAUSE = 256;

/** Decides which sprites of a scene are scenery. It is made once a renderer that can draw scenery shows the scene. */
export class SceneryChooser {
  set: ScenerySet;
  private readonly survey: Survey;
  private readonly candidates = new Map<Space<Sprite>, Sprite[]>();
  /** Frames that the merges so far have used up, and that have not passed yet. */
  private debt = 0;
  private pause = 0;
  private nextPause = FIRST_PAUSE;
  private renewalsSeen = 0;

  constructor(private readonly scene: SceneryHost) {
    this.survey = new Survey(scene.rows);
    this.set = new ScenerySet(scene, this.survey);
  }

  /** Call it for each frame that such a renderer draws. */
  step(): void {
    const { set, survey, candidates } = this;
    this.debt = Math.max(this.debt - 1, 0);
    if (this.pause > 0 || Number.isNaN(this.scene.spaces.now)) {
      this.pause = Math.max(this.pause - 1, 0);
      return;
    }
    set.followRows();
    let showsMany = false;
    for (const { shown } of set.orders.values()) {
      showsMany ||= shown.length >= MANY_IN_VIEW;
    }
    this.propose(survey.step(showsMany).filter((sprite) => set.suits(sprite)));
    for (const [space, sprites] of candidates) {
      const order = set.orders.get(space);
      const fewest = order === undefined ? FEWEST_IN_SPACE : order.liveCount * LEAST_SHARE;
      if (sprites.length >= (survey.hasEndedRound ? fewest : BATCH)) {
        set.add(space, sprites);
        candidates.delete(space);
      }
    }
    if (survey.hasEndedRound) {
      candidates.clear();
    }
  }

  /** Call it before each list is composed. Returns whether time alone may have changed the scenery's picture. */
  prepare(): boolean {
    const { scene, candidates } = this;
    if (this.renewalsSeen !== scene.renewals) {
      this.renewalsSeen = scene.renewals;
      this.forgetDeparted();
    }
    this.debt += this.set.merges * FRAMES_FOR_MERGE;
    this.set.merges = 0;
    const givesUp = this.debt > MERGES_IN_HAND * FRAMES_FOR_MERGE;
    if (!givesUp && !this.set.isWorn) {
      return this.set.isDue(scene.spaces.now);
    }
    const sprites = this.set.release();
    this.set = new ScenerySet(scene, this.survey);
    candidates.clear();
    if (givesUp) {
      this.debt = 0;
      this.pause = this.nextPause;
      this.nextPause *= 2;
    } else {
      this.propose(sprites);
      for (const [space, members] of candidates) {
        this.set.add(space, members);
      }
      candidates.clear();
    }
    return true;
  }

  /** Lets go of sprites that have left the scene, and of their data. */
  private forgetDeparted(): void {
    const waiting = [...this.candidates.values()].flat();
    this.candidates.clear();
    this.set.forgetLastRead();
    this.propose(waiting.filter((sprite) => this.set.suits(sprite)));
  }

  private propose(sprites: readonly Sprite[]): void {
    for (const sprite of sprites) {
      const space = sprite.space as Space<Sprite>;
      const others = this.candidates.get(space);
      if (others === undefined) {
        this.candidates.set(space, [sprite]);
      } else {
        others.push(sprite);
      }
    }
  }
}

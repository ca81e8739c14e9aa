import { grown } from "../../base/grown.js";
import type { Sprite } from "../sprite.js";
import { Grid } from "./grid.js";
import type { Polygon } from "./polygons.js";
import type { Shape } from "./shape.js";

// A box is its carrier's place plus a form. These numbers are all that a move needs.
export const PLACE_X = 0;
export const PLACE_Y = 1;
/** The left, top, right and bottom of all that it covers up to its horizon, from its place. */
const EXTENT = 2;
/** The latest search for the box's pairs, and the latest before the instant of that one. */
export const SEARCHED = 6;
export const SEARCHED_BEFORE = 7;
export const PLACE = 8;

// Its state has two forms: the present one, and from CHANGE the next. CHANGE is `Infinity` until that is worked out.
export const CHANGE = 0;
/** Up to when the place holds, and the last of the forms. */
export const PLACE_UNTIL = 1;
export const FORM_UNTIL = 2;
/** When the present form began. */
export const FORM_SINCE = 3;
/** Each form has its centre, and half its upright size, which is `-Infinity` if it does not show. */
export const FORMS = 4;
export const FORM = 4;
export const STATE = FORMS + 2 * FORM;

// What only some boxes need. First come the half sides of each form.
/** The first search since its player began the same clip again. */
export const RESTARTED = 2 * FORM;
/** The time of the place, and its velocity. */
export const PLACE_TIME = RESTARTED + 1;
export const VELOCITY = PLACE_TIME + 1;
/** The left, top, right and bottom of where the place goes, from where it is. */
export const SWEEP = VELOCITY + 2;
/** The turn and scale of the carrier's group: a, b, c and d. */
export const SPACE = SWEEP + 4;
export const DETAIL = SPACE + 4;

// A box's traits.
/** Its present form is not upright; its next is not. */
export const TURNED = 1;
export const NEXT_TURNED = 2;
export const MOVING = 4;
export const CURVED = 8;
/** Its form changes all the time: in its clips, or by a motion. The stored one only bounds it. */
export const SMOOTH = 16;
export const SWUNG = 32;
export const TRANSFORMED = 64;
/** It or a player that holds it follows a motion. */
export const FOLLOWS = 128;
export const ATTACHED = 256;
export const HIDDEN = 512;
/** It only flips the frames of one layer. */
export const FLIPS = 1024;
/** Its form is a slot's polygon. Such a one has no next form. */
export const POLYGON = 2048;
/** It or a player that holds it aims at a point of the world, so its form depends on its place. */
export const AIMED = 4096;

/** The boxes of one name, each in a numbered slot of shared arrays. */
export class BoxTable {
  readonly grid = new Grid();
  /** Undefined for a free slot. */
  readonly sprites: (Sprite | undefined)[] = [];
  /** For those with the trait `POLYGON`. */
  readonly polygons = new Map<number, Polygon | undefined>();
  places = new Float64Array(0);
  state = new Float64Array(0);
  details = new Float64Array(0);
  traits = new Int32Array(0);
  /** The row of each one's carrier: the player itself, or the topmost that holds it. */
  carriers = new Int32Array(0);
  /** When each must next be worked out. */
  horizons = new Float64Array(0);

  /** `capacity` is a power of 2. */
  grow(capacity: number): void {
    this.places = grown(this.places, capacity * PLACE);
    this.state = grown(this.state, capacity * STATE);
    this.details = grown(this.details, capacity * DETAIL);
    this.traits = grown(this.traits, capacity);
    this.carriers = grown(this.carriers, capacity);
    this.horizons = grown(this.horizons, capacity, Infinity);
    this.grid.grow(capacity);
  }

  /** `form` is 0 for the present one, and 1 for the next. */
  setForm(slot: number, form: number, shape: Shape): void {
    const { state, details, traits } = this;
    const { exists } = shape;
    const at = slot * STATE + FORMS + form * FORM;
    state[at] = shape.x;
    state[at + 1] = shape.y;
    state[at + 2] = exists ? shape.reachX : -Infinity;
    state[at + 3] = exists ? shape.reachY : -Infinity;
    if (shape.polygon !== undefined) {
      traits[slot] |= POLYGON;
      this.polygons.set(slot, shape.polygon);
    }
    const isUpright =
      (shape.acrossY === 0 && shape.downX === 0) || (shape.acrossX === 0 && shape.downY === 0);
    if (isUpright || !exists) {
      traits[slot] &= ~(TURNED << form);
    } else {
      const sides = slot * DETAIL + form * FORM;
      traits[slot] |= TURNED << form;
      details[sides] = shape.acrossX;
      details[sides + 1] = shape.acrossY;
      details[sides + 2] = shape.downX;
      details[sides + 3] = shape.downY;
    }
  }

  readForm(slot: number, form: number, shape: Shape): void {
    const { state, details } = this;
    const at = slot * STATE + FORMS + form * FORM;
    const sides = slot * DETAIL + form * FORM;
    const isTurned = (this.traits[slot] & (TURNED << form)) !== 0;
    shape.polygon = this.traits[slot] & POLYGON ? this.polygons.get(slot) : undefined;
    shape.isRough = false;
    shape.x = state[at];
    shape.y = state[at + 1];
    shape.acrossX = isTurned ? details[sides] : Math.max(state[at + 2], 0);
    shape.acrossY = isTurned ? details[sides + 1] : 0;
    shape.downX = isTurned ? details[sides + 2] : 0;
    shape.downY = isTurned ? details[sides + 3] : Math.max(state[at + 3], 0);
  }

  /** Makes the next form the present one. */
  advance(slot: number): void {
    const { state, details, traits } = this;
    const at = slot * STATE;
    for (let index = 0; index < FORM; index++) {
      state[at + FORMS + index] = state[at + FORMS + FORM + index];
    }
    if (traits[slot] & NEXT_TURNED) {
      details.copyWithin(slot * DETAIL, slot * DETAIL + FORM, slot * DETAIL + 2 * FORM);
    }
    traits[slot] = (traits[slot] & ~(TURNED | NEXT_TURNED)) | ((traits[slot] & NEXT_TURNED) >> 1);
    state[at + FORM_SINCE] = state[at + CHANGE];
    state[at + CHANGE] = Infinity;
  }

  /** Files a box in the grid by all that it covers up to its horizon. */
  file(slot: number): void {
    const { state, places } = this;
    const at = slot * STATE;
    const first = at + FORMS;
    let left = state[first] - state[first + 2];
    let top = state[first + 1] - state[first + 3];
    let right = state[first] + state[first + 2];
    let bottom = state[first + 1] + state[first + 3];
    if (state[at + CHANGE] < Infinity) {
      const next = first + FORM;
      left = Math.min(left, state[next] - state[next + 2]);
      top = Math.min(top, state[next + 1] - state[next + 3]);
      right = Math.max(right, state[next] + state[next + 2]);
      bottom = Math.max(bottom, state[next + 1] + state[next + 3]);
    }
    if (this.traits[slot] & MOVING) {
      const { details } = this;
      const sweep = slot * DETAIL + SWEEP;
      left += details[sweep];
      top += details[sweep + 1];
      right += details[sweep + 2];
      bottom += details[sweep + 3];
    }
    const extent = slot * PLACE + EXTENT;
    places[extent] = left;
    places[extent + 1] = top;
    places[extent + 2] = right;
    places[extent + 3] = bottom;
    this.setBounds(slot);
    this.grid.place(slot);
  }

  /** For a box that has only been moved. */
  refile(slot: number): void {
    this.setBounds(slot);
    this.grid.move(slot);
  }

  private setBounds(slot: number): void {
    const { places } = this;
    const { bounds } = this.grid;
    const at = slot * PLACE;
    const x = places[at + PLACE_X];
    const y = places[at + PLACE_Y];
    bounds[4 * slot] = x + places[at + EXTENT];
    bounds[4 * slot + 1] = y + places[at + EXTENT + 1];
    bounds[4 * slot + 2] = x + places[at + EXTENT + 2];
    bounds[4 * slot + 3] = y + places[at + EXTENT + 3];
  }
}

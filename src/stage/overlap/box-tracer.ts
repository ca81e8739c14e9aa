import { Matrix } from "../../base/matrix.js";
import { PathCursor } from "../../paths/trajectory.js";
import { ROW_LENGTH } from "../../playback/playhead.js";
import { X, Y } from "../../pose/place-layers.js";
import type { Scene } from "../scene.js";
import type { Sprite } from "../sprite.js";
import { carrierOf, findToWorld, LocalMatrix } from "../tree.js";
import * as Box from "./box-table.js";
import { FlippedBoxes } from "./flipped-boxes.js";
import { CELL, type Instant, SPLIT } from "./instant.js";
import { PlaceTracer, peekPlace, wayThrough } from "./place-tracer.js";
import { Shape } from "./shape.js";
import { isAimed, ShapeTracer } from "./shape-tracer.js";

// Why a box is looked at.
export const EXPIRED = 1;
/** Its player was moved, or one that holds it. */
export const MOVED = 2;
export const CARRIED = 4;
/** Anything about it may have changed. */
export const TOUCHED = 8;
export const RESTARTED = 16;

/** A curve is taken to stray no further from its three samples than this many times the way between them. */
export const STRAY = 2;

/** Keeps the boxes of a table up to date with their players. */
export class BoxTracer {
  readonly shapes: ShapeTracer;
  private readonly places: PlaceTracer;
  readonly flipped: FlippedBoxes;
  /** The slots with the trait `AIMED`. */
  readonly aimed = new Set<number>();
  private readonly space = new Matrix();
  private readonly local = new LocalMatrix();
  private readonly cursor = new PathCursor();
  private readonly samples = [new Shape(), new Shape(), new Shape()];

  constructor(
    name: string,
    private readonly table: Box.BoxTable,
    private readonly scene: Scene<Sprite>,
    private readonly instant: Instant,
  ) {
    this.shapes = new ShapeTracer(name, scene, instant);
    this.flipped = new FlippedBoxes(scene, instant);
    this.places = new PlaceTracer(instant);
  }

  refresh(slot: number, reasons: number): void {
    const { table, instant } = this;
    const { state, traits } = table;
    const at = slot * Box.STATE;
    const soon = instant.now + instant.slack;
    const isTouched = (reasons & (traits[slot] & Box.ATTACHED ? TOUCHED | MOVED : TOUCHED)) !== 0;
    const wasSmooth = (traits[slot] & (Box.SMOOTH | Box.SWUNG)) !== 0;
    if (isTouched) {
      this.describe(slot);
    }
    if (!(traits[slot] & Box.FOLLOWS)) {
      this.readPlace(slot);
    } else if (reasons !== EXPIRED || state[at + Box.PLACE_UNTIL] <= soon) {
      this.tracePlace(slot);
    }
    if (isTouched || wasSmooth || traits[slot] & Box.SWUNG || state[at + Box.FORM_UNTIL] <= soon) {
      // A change that was due in this instant keeps its own time, as it does when it is worked out ahead.
      const due = state[at + Box.FORM_UNTIL];
      this.shapes.time = !isTouched && due > instant.now && due <= soon ? due : instant.now;
      this.traceForm(slot);
    } else if (state[at + Box.CHANGE] <= soon) {
      table.advance(slot);
    }
    if (state[at + Box.FORM_UNTIL] <= instant.lookAhead && this.canLookAhead(slot)) {
      this.traceNextForm(slot);
    }
    table.horizons[slot] = Math.min(state[at + Box.FORM_UNTIL], state[at + Box.PLACE_UNTIL]);
    table.file(slot);
  }

  /** Whether a box has a change to come that can be worked out before its time. */
  canLookAhead(slot: number): boolean {
    const { state, traits } = this.table;
    const { now, slack } = this.instant;
    const at = slot * Box.STATE;
    return (
      (state[at + Box.CHANGE] === Infinity || state[at + Box.CHANGE] <= now + slack) &&
      state[at + Box.FORM_UNTIL] + slack < state[at + Box.PLACE_UNTIL] &&
      !(traits[slot] & (Box.SMOOTH | Box.SWUNG | Box.POLYGON))
    );
  }

  /** Gives a box in the world, in one of its forms, at a time before its horizon. */
  sample(slot: number, form: number, time: number, shape: Shape): void {
    const { table, cursor } = this;
    const { details } = table;
    const traits = table.traits[slot];
    const at = slot * Box.DETAIL;
    if (traits & (Box.SMOOTH | Box.SWUNG)) {
      this.shapes.time = Math.max(time, table.state[slot * Box.STATE + Box.FORM_SINCE]);
      this.shapes.sample(table.sprites[slot] as Sprite, shape, (traits & Box.SWUNG) !== 0);
    } else {
      table.readForm(slot, form, shape);
    }
    shape.vx = traits & Box.MOVING ? details[at + Box.VELOCITY] : 0;
    shape.vy = traits & Box.MOVING ? details[at + Box.VELOCITY + 1] : 0;
    if (traits & Box.CURVED) {
      cursor.time = time;
      peekPlace(carrierOf(table.sprites[slot] as Sprite), cursor);
      this.toWorld(slot, cursor);
      shape.x += cursor.pathX;
      shape.y += cursor.pathY;
    } else {
      const elapsed = time - details[at + Box.PLACE_TIME];
      shape.x += table.places[slot * Box.PLACE + Box.PLACE_X] + shape.vx * elapsed;
      shape.y += table.places[slot * Box.PLACE + Box.PLACE_Y] + shape.vy * elapsed;
    }
  }

  /** Reads all that only a command can change. */
  private describe(slot: number): void {
    const { table, space } = this;
    let carrier = table.sprites[slot] as Sprite;
    let traits = 0;
    for (let member: Sprite | undefined = carrier; member; member = member.extras?.attachments?.parent) {
      traits |= member === carrier ? 0 : Box.ATTACHED;
      traits |= member.extras?.follower?.course.motion === undefined ? 0 : Box.FOLLOWS;
      traits |= member.extras?.visible === false ? Box.HIDDEN : 0;
      traits |= isAimed(member) ? Box.AIMED : 0;
      carrier = member;
    }
    for (let node = carrier.space?.node; node !== undefined; node = node.space?.node) {
      traits |= node.extras?.visible === false ? Box.HIDDEN : 0;
    }
    findToWorld(carrier.space, space, this.local);
    if (space.a !== 1 || space.b !== 0 || space.c !== 0 || space.d !== 1) {
      traits |= Box.TRANSFORMED;
      table.details.set([space.a, space.b, space.c, space.d], slot * Box.DETAIL + Box.SPACE);
    }
    table.traits[slot] = traits & Box.HIDDEN ? Box.HIDDEN : traits;
    if (traits & Box.AIMED) {
      this.aimed.add(slot);
    } else if (this.aimed.size > 0) {
      this.aimed.delete(slot);
    }
    table.carriers[slot] = carrier.row;
    table.state[slot * Box.STATE + Box.PLACE_UNTIL] = Infinity;
  }

  /** For a box that follows no motion. */
  readPlace(slot: number): void {
    const { table, cursor } = this;
    const { numbers } = this.scene.rows;
    const row = table.carriers[slot] * ROW_LENGTH;
    let x = numbers[row + X];
    let y = numbers[row + Y];
    if (table.traits[slot] & Box.TRANSFORMED) {
      cursor.pathX = x;
      cursor.pathY = y;
      this.toWorld(slot, cursor);
      x = cursor.pathX;
      y = cursor.pathY;
    }
    table.places[slot * Box.PLACE + Box.PLACE_X] = x;
    table.places[slot * Box.PLACE + Box.PLACE_Y] = y;
  }

  private tracePlace(slot: number): void {
    const { table, places } = this;
    const { state, details, traits } = table;
    const { start, middle, end } = places;
    places.trace(table.sprites[slot] as Sprite);
    this.toWorld(slot, start);
    this.toWorld(slot, end);
    const x = end.pathX - start.pathX;
    const y = end.pathY - start.pathY;
    const at = slot * Box.DETAIL;
    table.places[slot * Box.PLACE + Box.PLACE_X] = start.pathX;
    table.places[slot * Box.PLACE + Box.PLACE_Y] = start.pathY;
    state[slot * Box.STATE + Box.PLACE_UNTIL] = places.until;
    traits[slot] &= ~(Box.MOVING | Box.CURVED | Box.SWUNG);
    traits[slot] |= (places.isCurved ? Box.CURVED : 0) | (places.changesShape ? Box.SWUNG : 0);
    if (x === 0 && y === 0 && !places.isCurved) {
      return;
    }
    let stray = 0;
    if (places.isCurved) {
      this.toWorld(slot, middle);
      stray = STRAY * wayThrough(places);
    }
    traits[slot] |= Box.MOVING;
    details[at + Box.PLACE_TIME] = this.instant.now;
    details[at + Box.VELOCITY] = x / places.span;
    details[at + Box.VELOCITY + 1] = y / places.span;
    details[at + Box.SWEEP] = Math.min(x, 0) - stray;
    details[at + Box.SWEEP + 1] = Math.min(y, 0) - stray;
    details[at + Box.SWEEP + 2] = Math.max(x, 0) + stray;
    details[at + Box.SWEEP + 3] = Math.max(y, 0) + stray;
  }

  /** From the time of `shapes`. */
  private traceForm(slot: number): void {
    const { table, shapes, instant } = this;
    const { state, traits } = table;
    const at = slot * Box.STATE;
    if (traits[slot] & Box.HIDDEN) {
      shapes.shape.clear();
      shapes.until = Infinity;
      shapes.isSmooth = false;
    } else {
      this.traceShape(slot);
    }
    state[at + Box.FORM_SINCE] = shapes.time;
    traits[slot] =
      (traits[slot] & ~(Box.SMOOTH | Box.NEXT_TURNED | Box.POLYGON)) | (shapes.isSmooth ? Box.SMOOTH : 0);
    state[at + Box.CHANGE] = Infinity;
    state[at + Box.FORM_UNTIL] = shapes.isSmooth
      ? Math.min(shapes.until, instant.nextMultiple(CELL))
      : shapes.until;
    if (traits[slot] & (Box.SMOOTH | Box.SWUNG)) {
      this.boundForm(slot);
    }
    table.setForm(slot, 0, shapes.shape);
  }

  private traceNextForm(slot: number): void {
    const { table, shapes } = this;
    const { state } = table;
    const at = slot * Box.STATE;
    shapes.time = state[at + Box.FORM_UNTIL];
    this.traceShape(slot);
    if (!shapes.isSmooth && shapes.shape.polygon === undefined) {
      state[at + Box.CHANGE] = shapes.time;
      state[at + Box.FORM_UNTIL] = shapes.until;
      table.setForm(slot, 1, shapes.shape);
    }
  }

  private traceShape(slot: number): void {
    const { table, shapes, flipped } = this;
    if (!(table.traits[slot] & Box.FLIPS && flipped.trace(slot, shapes))) {
      const sprite = table.sprites[slot] as Sprite;
      shapes.trace(sprite);
      const flips = !(table.traits[slot] & Box.ATTACHED) && flipped.open(slot, sprite, shapes);
      table.traits[slot] = (table.traits[slot] & ~Box.FLIPS) | (flips ? Box.FLIPS : 0);
    }
  }

  /** Leaves an upright box around all that a smoothly changing form covers up to its horizon. */
  private boundForm(slot: number): void {
    const { table, shapes, samples } = this;
    const at = slot * Box.STATE;
    const { time, shape } = shapes;
    const until = Math.min(table.state[at + Box.FORM_UNTIL], table.state[at + Box.PLACE_UNTIL]);
    const span = Math.max(until - this.instant.slack - time, 0);
    const [first, middle, last] = samples;
    for (let index = 0; index < 3; index++) {
      shapes.time = time + span * (index === 1 ? SPLIT : index / 2);
      shapes.sample(table.sprites[slot] as Sprite, samples[index], (table.traits[slot] & Box.SWUNG) !== 0);
    }
    const stray = STRAY * (first.travelTo(middle) + middle.travelTo(last));
    shape.clear();
    shape.x = middle.x;
    shape.y = middle.y;
    shape.acrossX = middle.reachX + stray;
    shape.downY = middle.reachY + stray;
  }

  /** Applies the turn and scale of a box's group to a place. Its shift is part of the form. */
  private toWorld(slot: number, place: PathCursor): void {
    const { details, traits } = this.table;
    if (traits[slot] & Box.TRANSFORMED) {
      const at = slot * Box.DETAIL + Box.SPACE;
      const { pathX: x, pathY: y } = place;
      place.pathX = details[at] * x + details[at + 2] * y;
      place.pathY = details[at + 1] * x + details[at + 3] * y;
    }
  }
}

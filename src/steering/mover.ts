import { assignGiven, finite, knownOptions, refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import type { Point, Rect } from "../base/geometry.js";
import { type CourseOwner, Motion, type MotionClock, type MotionState, STEP } from "../paths/motion.js";
import { ceiling, coordinate, extent } from "../paths/ranges.js";
import { PathCursor, wrapAngle } from "../paths/trajectory.js";
// biome-ignore lint/style/noRestrictedImports: it brings the code with which a player follows it.
import { useFollowing } from "../stage/use-following.js";
import { Agent } from "./agent.js";
import type { Body } from "./body.js";
import { Contacts } from "./contacts.js";
import { Chase, type ChaseOptions, Cruise, type FleeOptions, Flight, type Goal } from "./goals.js";
import type { Target } from "./target.js";

/** The place and the limits are also properties of the mover, and can be set later. */
export interface MoverOptions {
  /** Where it starts, in pixels. Default 0. */
  readonly x?: number;
  /** Pixels down. Default 0. */
  readonly y?: number;
  /** Pixels a second, above 0. `chase` and `flee` need a finite one. Default `Infinity`. */
  readonly maxSpeed?: number;
  /** Degrees a second, above 0. Default `Infinity`. */
  readonly maxTurn?: number;
  /** The most that its velocity changes in a second, in pixels a second, above 0. Default `Infinity`. */
  readonly acceleration?: number;
  /** A rectangle that it never leaves. Default: none. */
  readonly bounds?: Rect;
  /** Pixels to keep from other movers that have a separation. Default 0: it ignores them, and they it. */
  readonly separation?: number;
  /** The velocity that it starts with and keeps until told otherwise, in pixels a second. Default 0. */
  readonly vx?: number;
  /** Pixels a second, down. Default 0. */
  readonly vy?: number;
  /** Degrees clockwise from the x axis that it faces at first, if it starts at rest. Default 0. */
  readonly heading?: number;
}

const OPTIONS = [
  "x",
  "y",
  "maxSpeed",
  "maxTurn",
  "acceleration",
  "bounds",
  "separation",
  "vx",
  "vy",
  "heading",
];

/**
 * A point that is steered, by input or by others. It starts at the first time that it is asked for, by `at` or by a
 * player that follows it, and decides every 10 ms of that clock, so the frame rate never changes where it goes.
 * Its properties are those of the latest time asked, and commands take effect from then.
 *
 * @example
 * const dog = new Mover({ x: 20, y: 20, maxSpeed: 90, maxTurn: 270 });
 * dog.chase(hero, { prediction: 500, distance: 24 });
 * stage.add(new Player(dogData)).follow(dog);
 */
export class Mover extends Motion {
  /** @internal */
  readonly usesClockTime = true;
  /** @internal */
  readonly end = Infinity;
  private readonly cruise = new Cruise();
  private readonly agent = new Agent(this.cruise);
  private area: Rect | undefined = undefined;
  private unwatch: (() => void) | undefined = undefined;
  private gap = 0;
  /** The player that followed it has left its stage or let go of it, so it is in nobody's way until it is asked again. */
  private isOffStage = false;
  private hasClock = false;
  /** It is to join those that it keeps apart from when it is next asked, at which it takes up their time. */
  private isAlone = false;
  /** Its last follower was disposed of, so its target no longer runs it. Any use links it again. */
  private isUnlinked = false;
  /** It was given a place while its player was off stage, as from a pool, so it starts afresh when that returns. */
  private wasPlacedOffStage = false;

  /** It keeps its starting velocity until it is given a command. */
  constructor(options: MoverOptions = {}) {
    super();
    useFollowing();
    knownOptions(options, OPTIONS);
    const {
      x,
      y,
      maxSpeed,
      maxTurn,
      acceleration,
      bounds,
      separation,
      vx = 0,
      vy = 0,
      heading = 0,
    } = options;
    this.body.direction = coordinate(heading, "heading", "degrees");
    // Before any limit is set, so that it has this velocity from the start.
    this.setVelocity(vx, vy);
    // The place before the bounds, whose edge would otherwise stop it.
    assignGiven<Mover>(this, { x, y, maxSpeed, maxTurn, acceleration, bounds, separation });
  }

  /** Pixels. Setting it moves the mover there at once, or as near as `bounds` allows. Default 0. */
  get x(): number {
    return this.body.x;
  }

  set x(x: number) {
    this.change("x", coordinate(x, "x"));
  }

  /** Pixels down. Default 0. */
  get y(): number {
    return this.body.y;
  }

  set y(y: number) {
    this.change("y", coordinate(y, "y"));
  }

  /** Its velocity, in pixels a second. */
  get vx(): number {
    return this.body.vx;
  }

  /** Pixels a second, down. */
  get vy(): number {
    return this.body.vy;
  }

  /** Pixels a second, above 0. `chase` and `flee` run at this speed, so they need a finite one. Default `Infinity`. */
  get maxSpeed(): number {
    return this.body.maxSpeed;
  }

  set maxSpeed(speed: number) {
    checkPace(this.agent.goal, speed);
    this.change("maxSpeed", ceiling(speed, "maxSpeed", "pixels a second"));
  }

  /** Degrees a second, above 0. It holds at rest too. Default `Infinity`. */
  get maxTurn(): number {
    return this.body.maxTurn;
  }

  set maxTurn(turn: number) {
    this.change("maxTurn", ceiling(turn, "maxTurn", "degrees a second"));
  }

  /**
   * The most that its velocity changes in a second, in pixels a second, above 0. An edge of `bounds` may stop it
   * harder. Default `Infinity`.
   */
  get acceleration(): number {
    return this.body.acceleration;
  }

  set acceleration(acceleration: number) {
    this.change("acceleration", ceiling(acceleration, "acceleration", "pixels a second, each second"));
  }

  /** A rectangle that it never leaves: it brakes for the edges, slides along them, and can be cornered. Default: none. */
  get bounds(): Rect | undefined {
    return this.area;
  }

  set bounds(bounds: Rect | undefined) {
    const area = bounds === undefined ? undefined : readBounds(bounds);
    this.area = area;
    const { body } = this;
    const edges = area && [area.x, area.y, area.x + area.width, area.y + area.height];
    const [left, top, right, bottom] = edges ?? [-Infinity, -Infinity, Infinity, Infinity];
    if (left !== body.left || top !== body.top || right !== body.right || bottom !== body.bottom) {
      Object.assign(body, { left, top, right, bottom });
      body.confine();
      this.agent.decide();
    }
  }

  /**
   * Pixels to keep from other movers that have a separation: those on its stage, and those linked to it by a target.
   * Of two separations the greater holds. Default 0: it ignores them, and they it.
   */
  get separation(): number {
    return this.gap;
  }

  set separation(separation: number) {
    if (extent(separation, "separation") !== this.gap) {
      this.agent.catchUp();
      this.gap = separation;
      this.findNeighbours(true);
    }
  }

  /** Heads for this velocity, in pixels a second, as fast as its limits allow, and then keeps it. */
  setVelocity(vx: number, vy: number): void {
    const { cruise } = this;
    coordinate(vx, "vx", "pixels a second");
    coordinate(vy, "vy", "pixels a second");
    if (this.agent.goal !== cruise || vx !== cruise.vx || vy !== cruise.vy) {
      this.agent.catchUp();
      cruise.vx = vx;
      cruise.vy = vy;
      this.pursue(cruise);
    }
  }

  /**
   * Runs after a target, and stops on reaching it. A `Path`, a `Mover` and a player that follows either are seen
   * exactly where they are at each step. Any other `{ x, y }` is read as it is, and is not predicted.
   */
  chase(target: Motion | Point, options: ChaseOptions = {}): void {
    this.react(new Chase(target, options), target);
  }

  /** Runs straight away from a target, which is seen as `chase` sees it. */
  flee(target: Motion | Point, options: FleeOptions = {}): void {
    this.react(new Flight(target, options), target);
  }

  /** Brakes to a halt, and lets go of its target, which until then keeps it running unless its follower is disposed of. */
  stop(): void {
    this.setVelocity(0, 0);
  }

  /**
   * Advances to a time, in milliseconds on any clock, together with the movers that it is linked to by `chase` and
   * `flee`. It never goes back: it waits for a clock that is up to a second behind, and otherwise goes on from the
   * earlier time. Of a gap of over a minute, it lives through the last minute.
   */
  at(time: number): MotionState {
    const cursor = new PathCursor();
    cursor.time = finite(time, "the time");
    if (this.isOffStage && this.agent.followers.size === 0) {
      this.isOffStage = false;
      this.findNeighbours(false);
    }
    this.sample(cursor);
    const stopped = this.vx === 0 && this.vy === 0;
    return { x: cursor.pathX, y: cursor.pathY, heading: cursor.pathAngle, stopped };
  }

  /** @internal */
  sample(cursor: PathCursor): void {
    const { body } = this.agent;
    this.relink();
    this.agent.advance(cursor);
    if (this.isAlone && !Number.isNaN(cursor.time)) {
      this.findNeighbours(true);
    }
    cursor.pathX = body.x;
    cursor.pathY = body.y;
    cursor.pathAngle = body.direction;
    wrapAngle(cursor);
  }

  /** @internal */
  peek(cursor: PathCursor): void {
    const { cruise, agent } = this;
    const { body } = agent;
    const now = agent.group.moment.time;
    cursor.time = cursor.time < now ? now : cursor.time;
    body.peek(cursor);
    cursor.pathAngle = body.direction;
    wrapAngle(cursor);
    const isIdle = agent.goal === cruise && cruise.vx === 0 && cruise.vy === 0 && body.contacts === undefined;
    const staysPut = body.rate === 0 || (isIdle && body.vx === 0 && body.vy === 0) || Number.isNaN(now);
    cursor.still = staysPut ? Infinity : Math.max((Math.floor(now / STEP) + 1) * STEP - cursor.time, 0);
  }

  /** @internal */
  override catchUp(): void {
    const { group, body } = this.agent;
    group.clock = body.owner?.clock ?? group.clock;
    group.catchUp();
  }

  /** @internal */
  override noteFollower(owner: CourseOwner): void {
    this.agent.followers.add(owner);
    this.obeyFollowers();
  }

  /** @internal */
  override dropFollower(owner: CourseOwner, isDisposed: boolean): void {
    const { agent } = this;
    agent.followers.delete(owner);
    this.obeyFollowers();
    if (isDisposed && agent.followers.size === 0 && agent.watchers.size === 0) {
      this.unwatch?.();
      agent.link(undefined);
      agent.group.clock = undefined;
      this.isUnlinked = true;
    }
  }

  /** @internal */
  override skipTo(time: number, clock: MotionClock): void {
    this.agent.group.skipUnlessOn(clock, time);
  }

  /**
   * Where it is in the world, for a camera whose clock is at a time. One that no player follows is run to that time.
   * @internal
   */
  placeInWorld(time: number): Point {
    const { x, y } = this.agent.followers.size > 0 || Number.isNaN(time) ? this.body : this.at(time);
    const matrix = this.body.owner?.space.findToWorld();
    return matrix?.apply(x, y) ?? { x, y };
  }

  /** Takes the clock, the rate and the space of the first of its followers that has a clock. */
  private obeyFollowers(): void {
    const { agent, body } = this;
    const hadClock = this.hasClock;
    body.owner = undefined;
    for (const follower of agent.followers) {
      if (follower.clock !== undefined) {
        body.owner = follower;
        break;
      }
    }
    this.hasClock = body.owner !== undefined;
    this.isOffStage = !this.hasClock && (hadClock || this.isOffStage);
    this.findNeighbours(false);
    const now = body.owner?.clock?.now ?? NaN;
    if (this.wasPlacedOffStage && this.hasClock) {
      this.wasPlacedOffStage = false;
      agent.group.skipAhead(now);
    }
    // Off stage, it keeps the pace that it had.
    agent.setRate((body.owner ?? agent.followers.values().next().value)?.rate ?? 1);
  }

  /** Those on one stage keep apart, and without a stage those that have one target. */
  private findNeighbours(mayJoin: boolean): void {
    const { agent, gap } = this;
    const { body, goal } = agent;
    body.contacts = gap > 0 && !this.isOffStage ? (body.contacts ?? new Contacts()) : undefined;
    if (body.contacts !== undefined) {
      body.contacts.avoidance.separation = gap;
    }
    const clock = body.owner?.clock;
    const shared = body.contacts && (clock?.isStage ? clock : goal.tracker?.target);
    this.isAlone = !agent.share(shared, mayJoin);
  }

  /** Its body as of now, which in a listener is the event's time. */
  private get body(): Body {
    this.agent.catchUp();
    return this.agent.body;
  }

  private relink(): void {
    if (this.isUnlinked) {
      this.watchTarget(this.agent.goal);
    }
  }

  /** A command that changes nothing makes no decision, so it can be given in every frame. */
  private change(name: "x" | "y" | "maxSpeed" | "maxTurn" | "acceleration", value: number): void {
    this.wasPlacedOffStage ||= this.isOffStage && (name === "x" || name === "y");
    if (this.body[name] !== value) {
      this.body[name] = value;
      this.body.confine();
      this.agent.decide();
    }
  }

  private react(goal: Chase | Flight, target: Target): void {
    if (target === this) {
      throw new CelworkError("invalid-argument", "a mover cannot be its own target; give it another");
    }
    checkPace(goal, this.maxSpeed);
    const old = this.agent.goal;
    if (goal.equals(old)) {
      old.tracker?.takeOver(goal.tracker);
    } else {
      this.pursue(goal);
    }
  }

  private pursue(goal: Goal): void {
    // Linking may make it catch up, which it does under its old goal.
    this.watchTarget(goal);
    this.agent.goal = goal;
    this.findNeighbours(true);
    this.agent.decide();
  }

  private watchTarget(goal: Goal): void {
    this.isUnlinked = false;
    this.unwatch?.();
    this.linkFor(goal);
    this.unwatch = goal.tracker?.course?.watch(this.linkFor.bind(this, goal));
  }

  private linkFor({ tracker }: Goal): void {
    const motion = tracker?.course?.motion;
    const owner = tracker?.course?.owner;
    // An attached player can be seen only at its clock's time, so that clock takes its chasers along.
    if (owner?.space.isAttached && !this.hasClock) {
      this.agent.group.clock = owner.clock;
    }
    this.agent.catchUp();
    const leader = motion instanceof Mover ? motion.agent : undefined;
    this.agent.link(leader);
    if (tracker !== undefined) {
      tracker.body = leader?.body;
    }
  }
}

function checkPace(goal: Goal, maxSpeed: number): void {
  if (goal.tracker !== undefined && maxSpeed === Infinity) {
    const reason = "a mover that chases or flees needs a finite maxSpeed; give it one, in pixels a second";
    throw new CelworkError("invalid-argument", reason);
  }
}

function readBounds(bounds: Rect): Rect {
  if (typeof bounds !== "object" || bounds === null || Array.isArray(bounds)) {
    refuse("bounds", "{ x, y, width, height } or undefined", bounds);
  }
  return Object.freeze({
    x: coordinate(bounds.x, "bounds.x"),
    y: coordinate(bounds.y, "bounds.y"),
    width: extent(bounds.width, "bounds.width"),
    height: extent(bounds.height, "bounds.height"),
  });
}

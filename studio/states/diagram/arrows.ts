// The shapes of the arrows, in the diagram's own space.
import { clamp } from "../../state/clamp.js";
import { nodeOf, type Point, sourcesOf, type Transition } from "../model/graph.js";
import { NODE, type Places } from "../model/layout.js";

export interface Curve {
  /** SVG path data, for the line and for its head. */
  readonly line: string;
  readonly head: string;
  /** The middle of its label. */
  readonly label: Point;
}

/** A transition has one for each node that it leaves. */
export interface Arrow extends Curve {
  readonly index: number;
  readonly from: string;
  readonly to: string;
}

/** Between arrows that join the same two nodes: at their middles, and at their ends. */
const LANE = { middle: 26, end: 12 };
const LABEL_HEIGHT = 22;
const CLEARANCE = 4;
/** The bends that are tried in turn, to pass other nodes. */
const DETOURS = [0, 60, -60, 110, -110];
const SAMPLES = Array.from({ length: 15 }, (_, index) => (index + 1) / 16);
/** With more nodes than this, no arrow looks for a way round. */
const MOST_AVOIDED = 100;

export function arrowsOf(transitions: readonly Transition[], places: Places): Arrow[] {
  const pairs = new Map<string, Omit<Arrow, keyof Curve>[]>();
  for (const [index, transition] of transitions.entries()) {
    const to = nodeOf(transition.to);
    for (const from of new Set(sourcesOf(transition).map(nodeOf))) {
      const key = [from, to].sort().join("/");
      if (places.has(from) && places.has(to)) {
        pairs.set(key, [...(pairs.get(key) ?? []), { index, from, to }]);
      }
    }
  }
  return [...pairs.values()].flatMap((links) => {
    const { from, to } = links[0];
    const [first, second] = [from, to].map((name) => places.get(name) as Point);
    if (from === to) {
      return links.map((link, lane) => ({ ...link, ...loopAt(first, lane) }));
    }
    const others =
      places.size > MOST_AVOIDED ? [] : [...places.values()].filter((at) => at !== first && at !== second);
    const isClear = (bend: number): boolean => {
      const blossom = blossomOf(first, second, 0, bend);
      return SAMPLES.every((t) => !others.some((place) => covers(place, blossom(t, t), 4 * CLEARANCE)));
    };
    const detour = DETOURS.find(isClear) ?? 0;
    return links.map((link, at) => {
      const lane = at - (links.length - 1) / 2;
      const curve =
        link.from === from ? curveOf(first, second, lane, detour) : curveOf(second, first, -lane, -detour);
      return { ...link, ...curve };
    });
  });
}

/** From a node to another, or with `isFree` to a bare point. */
export function curveOf(from: Point, to: Point, lane = 0, detour = 0, isFree = false): Curve {
  const shift = clamp(lane * LANE.end, -NODE.height / 2 + CLEARANCE, NODE.height / 2 - CLEARANCE);
  const blossom = blossomOf(from, to, shift, lane * LANE.middle + detour);
  const edge = (place: Point, inside: number, outside: number): number => {
    for (let round = 0; round < 12; round++) {
      const t = (inside + outside) / 2;
      [inside, outside] = covers(place, blossom(t, t), CLEARANCE) ? [t, outside] : [inside, t];
    }
    return outside;
  };
  const [start, end] = [edge(from, 0, 1), isFree ? 1 : edge(to, 1, 0)];
  const [control, tip] = [blossom(start, end), blossom(end, end)];
  // Labels are wide, so those of steep arrows are set apart along them.
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const [across, down] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const lack = Math.max(LABEL_HEIGHT - LANE.middle * Math.abs(across), 0);
  const stagger = lack && (lane * lack * (Math.sign(across) || Math.sign(down))) / (down || 1) / length;
  const middle = clamp(0.5 + stagger, 0, 1);
  return {
    line: `M${blossom(start, start)} Q${control} ${tip}`,
    head: headAt(tip, control),
    label: blossom(middle, middle),
  };
}

/** From a node to itself, above it. Each further lane goes round the one before. */
export function loopAt([x, y]: Point, lane = 0): Curve {
  const [half, rise] = [Math.min(26 + 12 * lane, NODE.width / 2), 52 + 32 * lane];
  const top = y - NODE.height / 2 - CLEARANCE;
  const [control, tip]: Point[] = [
    [x + 1.8 * half, top - rise],
    [x + half, top],
  ];
  return {
    line: `M${x - half},${top} C${x - 1.8 * half},${top - rise} ${control} ${tip}`,
    head: headAt(tip, control),
    label: [x, top - 0.75 * rise],
  };
}

function covers([x, y]: Point, point: Point, margin: number): boolean {
  return (
    Math.abs(point[0] - x) < NODE.width / 2 + margin && Math.abs(point[1] - y) < NODE.height / 2 + margin
  );
}

/**
 * A quadratic curve whose ends lie `shift` to the side, and its middle `bend`. `(t, t)` is a point of it, and `(u, v)`
 * is the control point of its part from u to v.
 */
function blossomOf(from: Point, to: Point, shift: number, bend: number): (u: number, v: number) => Point {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(across, down) || 1;
  return (u, v) => {
    const along = (u + v) / 2;
    const side = (shift + 2 * (bend - shift) * (u + v - 2 * u * v)) / length;
    return [from[0] + across * along - down * side, from[1] + down * along + across * side];
  };
}

function headAt([x, y]: Point, [fromX, fromY]: Point): string {
  const angle = Math.atan2(y - fromY, x - fromX);
  const barb = (turn: number): Point => [x - 10 * Math.cos(angle + turn), y - 10 * Math.sin(angle + turn)];
  return `M${x},${y} L${barb(0.42)} L${barb(-0.42)} Z`;
}

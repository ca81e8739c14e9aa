/** The few solids that the knight and his sword are made of, and how they are bound to bones. */
import {
  type BufferGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  MathUtils,
  Shape,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import { ParametricGeometry } from "three/addons/geometries/ParametricGeometry.js";
import type { Triple } from "./skeleton.js";

export const COLOURS = {
  steel: "#c9d8ea",
  bright: "#f4faff",
  mail: "#4a5678",
  shadow: "#171a33",
  gold: "#ffc12e",
  blue: "#2468e8",
  red: "#ee3340",
  wine: "#a81e3c",
  leather: "#86492a",
} as const;

export type Pair = readonly [number, number];

/** The bones that move a vertex, with weights that add up to 1. */
export type Binding = (vertex: Vector3) => (readonly [bone: string, weight: number])[];

export interface Part {
  readonly shape: BufferGeometry;
  readonly colour: keyof typeof COLOURS;
  readonly binding?: Binding;
}

export function rigid(bone: string): Binding {
  return () => [[bone, 1]];
}

/** Each bone has all the weight at its own station on the axis, and fades into the next. Stations ascend. */
export function blended(axis: "y" | "z", stations: Readonly<Record<string, number>>): Binding {
  const list = Object.entries(stations);
  return (vertex) => {
    const found = list.findIndex(([, station]) => station > vertex[axis]);
    const next = found < 0 ? list.length - 1 : Math.max(found, 1);
    const share = MathUtils.smoothstep(vertex[axis], list[next - 1][1], list[next][1]);
    return [
      [list[next - 1][0], 1 - share],
      [list[next][0], share],
    ];
  };
}

/** Makes parts that share a binding. */
export function bound(binding: Binding | undefined, pieces: [Part["colour"], BufferGeometry][]): Part[] {
  return pieces.map(([colour, shape]) => ({ colour, shape, binding }));
}

/** Reads "x,y x,y ...", as in an SVG polygon. */
function points(text: string): Vector2[] {
  return text.split(" ").map((pair) => new Vector2().fromArray(pair.split(",").map(Number)));
}

/** Turns "radius,y" points, listed upwards, about y. `arc` is in degrees, centred on +z. */
export function lathe(profile: string, sides = 12, arc = 360): BufferGeometry {
  const angle = MathUtils.degToRad(arc);
  return new LatheGeometry(points(profile), sides, -angle / 2, angle);
}

export function ball(centre: Triple, radii: Triple, sides = 8): BufferGeometry {
  return new SphereGeometry(1, sides, 6).scale(...radii).translate(...centre);
}

/** An outline of "x,y" points, given thickness on both sides of z = 0. */
export function plate(outline: string, depth: number): BufferGeometry {
  const slab = new ExtrudeGeometry(new Shape(points(outline)), { depth, bevelEnabled: false });
  return slab.translate(0, 0, -depth / 2);
}

/** Its front is the side from which u runs right and v runs up. Both go from 0 to 1. */
export function sheet([columns, rows]: Pair, place: (u: number, v: number) => Triple): BufferGeometry {
  return new ParametricGeometry((u, v, target) => target.copy(new Vector3(...place(u, v))), columns, rows);
}

export function star(radius: number, depth: number): BufferGeometry {
  const corners = Array.from({ length: 8 }, (_, index) => {
    const reach = index % 2 === 0 ? radius : radius * 0.42;
    const angle = (index * Math.PI) / 4;
    return `${reach * Math.sin(angle)},${reach * Math.cos(angle) * 1.2}`;
  });
  return plate(corners.join(" "), depth);
}

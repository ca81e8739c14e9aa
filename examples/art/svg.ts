/** Just enough to write SVG as function calls. */

export type Attributes = Readonly<Record<string, string | number>>;

export interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly body: string;
  /** Changes the straight RGBA pixels in place, once they are drawn. */
  readonly retouch?: (pixels: Uint8Array) => void;
}

export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const pairs = Object.entries(attributes).map(([key, value]) => `${key}="${value}"`);
  return `<${name} ${pairs.join(" ")}>${children.join("")}</${name}>`;
}

export function path(d: string, style: Attributes): string {
  return element("path", { d, ...style });
}

export function circle(cx: number, cy: number, r: number, style: Attributes): string {
  return element("circle", { cx, cy, r, ...style });
}

/** A rectangle centred on the origin. */
export function box(width: number, height: number, radius: number, style: Attributes): string {
  return element("rect", { x: -width / 2, y: -height / 2, width, height, rx: radius, ...style });
}

export function line(color: string, width: number, opacity = 1): Attributes {
  const round = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return { fill: "none", stroke: color, "stroke-width": width, "stroke-opacity": opacity, ...round };
}

export function fill(color: string, opacity = 1): Attributes {
  return { fill: color, "fill-opacity": opacity };
}

export function group(transform: string, ...children: string[]): string {
  return element("g", { transform }, ...children);
}

export function at(x: number, y: number, ...children: string[]): string {
  return group(`translate(${x} ${y})`, ...children);
}

export function turned(degrees: number, ...children: string[]): string {
  return group(`rotate(${degrees})`, ...children);
}

export function scaled(factor: number, ...children: string[]): string {
  return group(`scale(${factor})`, ...children);
}

export function repeat(count: number, draw: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => draw(index)).join("");
}

/** Copies, evenly spaced around the origin. */
export function around(count: number, ...children: string[]): string {
  return repeat(count, (index) => turned((360 * index) / count, ...children));
}

/** The children and their reflection, left to right. */
export function mirrored(...children: string[]): string {
  return children.join("") + group("scale(-1 1)", ...children);
}

export function clipped(id: string, shape: string, ...children: string[]): string {
  return element("clipPath", { id }, shape) + element("g", { "clip-path": `url(#${id})` }, ...children);
}

export function blurred(radius: number, ...children: string[]): string {
  const id = `blur${radius}`;
  const blur = element("feGaussianBlur", { stdDeviation: radius });
  const filter = element("filter", { id, x: -0.5, y: -0.5, width: 2, height: 2 }, blur);
  return filter + element("g", { filter: `url(#${id})` }, ...children);
}

type Stop = readonly [offset: number, color: string, opacity?: number];

/** Defines the paint `url(#id)`. A linear one runs from top to bottom. */
export function gradient(kind: "linear" | "radial", id: string, ...stops: Stop[]): string {
  const children = stops.map(([offset, color, opacity = 1]) =>
    element("stop", { offset, "stop-color": color, "stop-opacity": opacity }),
  );
  return element(`${kind}Gradient`, kind === "linear" ? { id, x2: 0, y2: 1 } : { id }, ...children);
}

/** A drawing with the origin in its middle. */
export function centered(width: number, height: number, ...children: string[]): Drawing {
  return { width, height, body: at(width / 2, height / 2, ...children) };
}

/** A grid of cells, filled row by row, each with the origin in its middle. */
export function sheet(width: number, height: number, columns: number, cells: readonly string[]): Drawing {
  const placed = cells.map((cell, index) =>
    at(((index % columns) + 0.5) * width, (Math.floor(index / columns) + 0.5) * height, cell),
  );
  return {
    width: width * columns,
    height: height * Math.ceil(cells.length / columns),
    body: placed.join(""),
  };
}

/** A star of four points. */
export function twinkle(radius: number, style: Attributes): string {
  return scaled(radius / 10, path("M0-10Q1-1 10 0Q1 1 0 10Q-1 1-10 0Q-1-1 0-10Z", style));
}

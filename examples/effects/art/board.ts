/** All that stands still: the panels, their scenery and their labels. */
import { text } from "../../art/font.js";
import {
  at,
  box,
  circle,
  clipped,
  type Drawing,
  fill,
  gradient,
  line,
  path,
  repeat,
  twinkle,
} from "../../art/svg.js";
import { CORAL, CREAM, DUSK, GOLD, MIST, NIGHT, PANEL, TEAL } from "./palette.js";
import { lanternBody } from "./props.js";

const WIDTH = 816;
const HEIGHT = 484;
const MARGIN = 24;

function stars(...places: (readonly [x: number, y: number])[]): string {
  return places
    .map(([x, y], index) => at(x, y, index === 0 ? twinkle(4.5, fill(GOLD)) : circle(0, 0, 1, fill(MIST))))
    .join("");
}

const leaf = (x: number, y: number): string => at(x, y, path("M0 0Q0-11 12-13Q12-2 0 0Z", fill(TEAL)));

/** The scenery of each channel's panel, about the panel's middle. */
const CHANNELS = {
  playlist:
    path("M-60 42Q-10 34 44 40", line("#6b5486", 5)) +
    leaf(38, 39) +
    stars([38, -42], [-34, -46], [-45, -14], [46, -8]),
  fade: [
    path("M0-70V-26M0 26V38", line(MIST, 1.2)),
    lanternBody("#453a70", PANEL),
    at(0, -26.5, box(22, 5, 1.5, fill(GOLD))),
    at(0, 26.5, box(22, 5, 1.5, fill(GOLD))),
    path("M-2 37H2L4 53H-4Z", fill(CORAL)),
  ].join(""),
  cells: stars([-37, -38], [30, -46], [45, 20], [-42, 34], [20, 50], [-8, -54]),
  path:
    path("M0 0C20-48 42-30 42 0S20 48 0 0S-42-30-42 0S-20 48 0 0Z", {
      ...line(MIST, 1.5, 0.8),
      "stroke-dasharray": "0 5.5",
    }) + stars([4, -48], [-38, 50], [30, 52]),
  rotate: [
    path("M-9-10L0-20L9-10L17 54H-17Z", fill(CORAL)),
    path("M-5 54V42A5 5 0 0 1 5 42V54Z", fill(PANEL)),
    path("M-60 60Q0 40 60 58V70H-60Z", fill(DUSK)),
    stars([43, 30], [-46, 32]),
  ].join(""),
  scale: stars([-38, 50], [36, -46], [42, 48]),
};

const MODES = ["copy", "keyed copy", "normal", "keyed normal", "add"];

const sunset = [
  box(144, 148, 0, fill("url(#sky)")),
  stars([50, -54], [-52, -58], [-58, -30], [20, -64]),
  circle(18, 12, 30, fill("#f59a66")),
  path("M-72 22L-40-14L-12 20L2 8L36 42L58 24L72 36V74H-72Z", fill("#4a3573")),
  path("M-72 50L-50 34L-14 56L22 36L72 62V74H-72Z", fill("#282558")),
].join("");

function heading(title: string, note: string, y: number): string {
  return (
    at(MARGIN + 1, y, text(title, { size: 12, color: CREAM, gap: 5, align: "start" })) +
    at(WIDTH - MARGIN - 1, y, text(note, { size: 8, color: MIST, gap: 4.6, align: "end" }))
  );
}

function label(number: number, name: string, y: number): string {
  return at(
    0,
    y,
    text(`${number}  ${name}`, { size: 9, color: CREAM, weight: 1.4, gap: 3.8, firstColor: GOLD }),
  );
}

function channelPanel([name, scenery]: [string, string], index: number): string {
  const arch = "M-59-10A59 59 0 0 1 59-10V61Q59 69 51 69H-51Q-59 69-59 61Z";
  const panel = clipped("arch", path(arch, {}), path(arch, fill(PANEL)), scenery);
  return at(83 + 130 * index, 127, panel, label(index + 1, name, 87));
}

function modePanel(code: number): string {
  return at(
    96 + 156 * code,
    358,
    clipped("view", box(144, 148, 8, {}), sunset),
    label(code, MODES[code], 92),
  );
}

export const board: Drawing = {
  width: WIDTH,
  height: HEIGHT,
  body: [
    gradient("linear", "sky", [0, "#22285c"], [0.4, "#5a3f80"], [0.75, "#c9627a"]),
    at(WIDTH / 2, HEIGHT / 2, box(WIDTH, HEIGHT, 0, fill(NIGHT))),
    heading("Six channels", "each on its own clock", 34),
    ...Object.entries(CHANNELS).map(channelPanel),
    heading("Five draw modes", "one translucent picture with a colour key", 261),
    repeat(MODES.length, modePanel),
  ].join(""),
};

/** Each part is drawn where it lies in the set-up pose. The fox faces right, and stands on (0, 0). */
import { at, circle, clipped, fill, gradient, group, line, path, repeat, twinkle } from "../../art/svg.js";
import { GOLD, INK, LEATHER, type Look, oval, shaded, type Tone } from "./paint.js";

export interface Part {
  readonly area: readonly [x: number, y: number, width: number, height: number];
  readonly body: string;
}

const part = (area: Part["area"], ...shapes: string[]): Part => ({ area, body: shapes.join("") });

const HEAD =
  "M-34-196C-22-214 30-216 46-194C53-185 55-175 58-168C64-164 72-163 76-159C77-146 62-132 42-127C22-121-14-121-34-130Q-44-128-53-132Q-48-136-46-141Q-56-142-63-149Q-54-152-49-157Q-54-161-57-168Q-50-168-45-171C-44-181-41-189-34-196Z";
const CHEEKS = "M-70-150C-44-162-22-160-8-152C6-145 22-150 34-156C48-162 64-157 84-160V-110H-70Z";
const MASK = "M-46-162C-30-184-6-192 14-186Q25-180 34-187Q50-194 60-180V-158L30-150H-10Z";

function head({ fur, pale, dark, markings }: Look): Part {
  return part(
    [-68, -226, 154, 108],
    shaded("M-8-204Q-10-216-2-222Q0-215 5-213Q8-220 16-221Q14-213 19-204Z", fur, 2),
    shaded(
      HEAD,
      fur,
      6,
      markings === "bandit" ? path(MASK, line(pale[0], 7)) + path(MASK, fill(dark[0])) : "",
      markings === "moon" ? path("M24-206A8 8 0 1 0 31-194A7 7 0 0 1 24-206Z", fill(GOLD[0])) : "",
      path(CHEEKS, fill(pale[0])),
      path("M-70-146Q-20-124 30-131Q62-136 80-156V-110H-70Z", fill(pale[1])),
      path("M-24-195Q-14-204 2-205", line("#ffffff", 4, 0.35)),
      oval(-12, -148, 10, 5.5, "#ff7d7d", 0.45),
    ),
    path("M65-164Q74-168 81-162Q82-155 75-152Q67-155 65-164Z", { ...line(INK, 2), ...fill(INK) }),
    oval(74, -162.5, 3.2, 1.5, "#ffffff", 0.7),
  );
}

const EYES = [
  [5, -170, 9.5, 12.5],
  [41, -173, 7, 11.5],
];
const EYE_AREA = [-12, -198, 66, 46] as const;
const BROWS = path("M-3-189Q3-193 11-190M37-191Q42-194 47-190", line(INK, 2.2, 0.75));

const openEye = ([x, y, rx, ry]: number[], height: number): string =>
  group(
    `translate(${x} ${y + ry * (1 - height) * 0.5}) scale(1 ${height})`,
    oval(0, 0, rx + 1.4, ry + 1, "#ffffff"),
    oval(1, 0, rx - 0.4, ry, INK),
    oval(1.4, ry * 0.45, rx * 0.6, ry * 0.38, "#b9713f"),
    oval(1.4, 0, rx * 0.52, ry * 0.55, INK),
    circle(rx * 0.36, -ry * 0.42, rx * 0.38, fill("#ffffff")),
    circle(-rx * 0.25, ry * 0.35, rx * 0.16, fill("#ffffff")),
  );

const arcs = (rise: number): string =>
  EYES.map(([x, y, rx]) => path(`M${x - rx} ${y + 3}q${rx} ${rise} ${2 * rx} 0`, line(INK, 3.4))).join("");

function ear({ fur, pale, dark }: Look, placement: string): string {
  return group(
    placement,
    shaded(
      "M-21 12C-24-14-14-42 0-58C14-42 24-14 21 12Z",
      fur,
      4,
      path("M-24-30L-9-36L-5-30L2-37L8-31L24-36V-64H-24Z", fill(dark[0])),
      path("M-10 10C-12-6-7-20 1-28C10-18 14-4 13 10Z", fill("#f2939a")),
      path("M-10 10L-9-12L-3-8L1-18L5-8L12-12L13 10Z", fill(pale[0])),
    ),
  );
}

const TAIL =
  "M-12-80C-34-82-44-108-76-112C-100-115-118-104-141-114C-140-102-136-94-131-88L-137-86C-130-72-120-64-110-59L-114-54C-80-38-40-50-12-66Z";
const TAIL_TIP = "M-98-120L-90-102L-102-98L-88-84L-102-80L-92-66L-104-64L-98-40H-150V-120Z";

function tail({ fur, pale, dark, markings }: Look): Part {
  const rings = repeat(3, (index) => path(`M${-44 - 25 * index}-125q-16 40 4 85`, line(dark[0], 11)));
  const outline = path(TAIL, fill(pale[0]));
  const tip = clipped(
    `tip${fur[0].slice(1)}`,
    path(TAIL_TIP, {}),
    path(TAIL_TIP, fill(pale[1])),
    at(7, -7, outline),
  );
  return part(
    [-146, -122, 140, 82],
    shaded(
      TAIL,
      fur,
      7,
      markings === "bandit" ? rings : tip,
      path("M-50-95Q-62-105-78-106", line("#ffffff", 3.5, 0.3)),
    ),
  );
}

function tunic({ coat }: Look): Part {
  return part(
    [-33, -134, 66, 86],
    shaded(
      "M-15-130C-25-114-24-92-28-59Q0-48 28-59C27-88 28-112 17-130Z",
      coat,
      6,
      path("M-30-61Q0-50 30-61", line("#ffffff", 5, 0.4)),
      path("M10-116Q14-98 12-80", line(coat[1], 2)),
      circle(17, -101, 2, fill(GOLD[0])),
      circle(17.5, -91, 2, fill(GOLD[0])),
      path("M-30-79Q0-71 30-79", line(INK, 11)),
      path("M-30-79Q0-71 30-79", line(LEATHER[0], 7.5)),
    ),
    shaded("M7-81H18V-71H7Z", GOLD, 1.5, path("M11-77.5H14V-74.5H11Z", fill(LEATHER[1]))),
  );
}

function arm({ coat, fur }: Look): Part {
  return part(
    [-26, -126, 26, 66],
    shaded("M-19-90H-7L-7.5-66Q-13-61-18.5-66Z", fur, 3),
    shaded("M-21-113C-21-124-5-124-5-113L-5-80H-21Z", coat, 3, path("M-23-82H-3", line("#ffffff", 6, 0.4))),
  );
}

/** The parts that differ from one skin to the next. */
export function partsOf(look: Look): Record<string, Part> {
  const { dark, fur, scarf } = look;
  const stripes = repeat(2, (index) => path(`M${-70 - 9 * index}-136v28`, line("#ffffff", 4, 0.7)));
  return {
    head: head(look),
    "near-ear": part([-58, -256, 62, 84], ear(look, "translate(-22 -194) rotate(-20)")),
    "far-ear": part([4, -258, 54, 80], ear(look, "translate(28 -198) rotate(16) scale(.86 .96)")),
    tail: tail(look),
    tunic: tunic(look),
    arm: arm(look),
    leg: part(
      [-24, -80, 28, 76],
      shaded(
        "M-20-68C-20-80 0-80 0-68L-3-14Q-10-4-17-14Z",
        fur,
        4,
        path("M-22-34l6 4l4-5l5 5l9-5V0H-22Z", fill(dark[0])),
      ),
    ),
    paw: part([-26, -76, 26, 26], shaded("M-13-71C-3-71-3-55-13-55C-23-55-23-71-13-71Z", dark, 2.5)),
    collar: part(
      [-34, -138, 70, 36],
      shaded(
        "M-24-132H26C34-126 32-117 24-113Q0-103-22-112C-31-116-32-127-24-132Z",
        scarf,
        3,
        path("M-20-121Q2-112 26-121", line(scarf[1], 2.2)),
      ),
    ),
    scarf: part(
      [-98, -138, 88, 32],
      shaded("M-14-127C-40-128-64-133-94-133L-87-122L-94-111C-64-111-40-116-14-117Z", scarf, 3, stripes),
    ),
  };
}

const STEEL: Tone = ["#e9eef7", "#a9b4d0"];
const RUBY: Tone = ["#f4565c", "#c53650"];
const VIOLET: Tone = ["#6558d3", "#463aa0"];
const MOSS: Tone = ["#63b85a", "#3d8a4d"];

/** Drawn pointing right from the grip, and turned to lie along the hanging arm. */
const inHand = (...shapes: string[]): string => group("translate(-9 -59) rotate(90)", ...shapes);

export const SHARED_PARTS: Record<string, Part> = {
  "eyes-open": part(EYE_AREA, BROWS, ...EYES.map((eye) => openEye(eye, 1))),
  "eyes-half": part(EYE_AREA, at(0, 1, BROWS), ...EYES.map((eye) => openEye(eye, 0.5))),
  "eyes-shut": part(EYE_AREA, at(0, 2, BROWS), arcs(8)),
  "eyes-glad": part(EYE_AREA, at(0, -1, BROWS), arcs(-14)),
  smile: part([26, -154, 46, 26], path("M67-146Q50-135 35-145M33-142Q34-146 37-148", line(INK, 2.4))),
  grin: part(
    [26, -154, 46, 26],
    shaded(
      "M37-146Q50-141 62-145Q58-133 48-133Q39-135 37-146Z",
      ["#8c2f45", "#8c2f45"],
      0,
      oval(47, -133, 8, 5, "#ff8e96"),
    ),
  ),
  boot: part(
    [-25, -30, 44, 32],
    shaded(
      "M-19-22H-2L-1-15C8-16 15-11 15-2.5H-19Q-21-12-19-22Z",
      LEATHER,
      3,
      path("M-22-3H18", line("#f1d9b5", 4)),
      path("M3-12Q8-12 10-9", line("#ffffff", 2, 0.4)),
    ),
    shaded("M-21-26H1V-20H-21Z", ["#c99263", "#a9714b"], 1.5),
  ),
  blaster: part(
    [-26, -80, 40, 74],
    inHand(
      shaded("M-3-6H6L3 11H-6Z", LEATHER, 2),
      shaded("M-15-13H-6V-5H-15Z", GOLD, 1),
      shaded("M20-12H38V-6H20Z", STEEL, 2),
      shaded("M27-16H30V-2H27Z", GOLD, 1),
      shaded("M-10-9C-10-21 14-21 23-12V-6C14 2-10 3-10-9Z", STEEL, 3, path("M13-22V4", line(RUBY[0], 4))),
      shaded("M41-14C48-14 48-4 41-4C35-4 35-14 41-14Z", ["#7df3ff", "#2fb9e0"], 1.5),
    ),
  ),
  flash: part(
    [-36, -38, 72, 72],
    gradient("radial", "glow", [0, "#7df3ff", 0.9], [1, "#2fb9e0", 0]),
    at(0, -2, circle(0, 0, 34, { fill: "url(#glow)" }), twinkle(30, fill("#d8fcff"))),
  ),
  shadow: part([-54, -10, 108, 20], oval(0, 0, 50, 8, "#1d1430", 0.25)),
};

export const HATS: Record<string, Part> = {
  wizard: part(
    [-60, -292, 132, 110],
    shaded("M-54-192C-40-212 46-220 68-204C54-192-30-180-54-192Z", VIOLET, 3),
    shaded(
      "M-26-202C-22-226-18-246-14-260Q-26-262-40-252C-36-278-10-294 6-282C20-268 28-234 38-208Q8-194-26-202Z",
      VIOLET,
      6,
      path("M-30-208Q6-200 40-215", line(GOLD[0], 8)),
      at(8, -240, twinkle(10, fill(GOLD[0]))),
      at(-3, -266, twinkle(5.5, fill("#ffffff"))),
    ),
  ),
  ranger: part(
    [-62, -270, 130, 86],
    shaded(
      "M-8-210C-34-214-52-238-56-264C-30-258-10-238-8-210Z",
      RUBY,
      3,
      path("M-8-210Q-28-236-50-257", line("#ffffff", 1.6, 0.6)),
    ),
    shaded("M-32-198C-26-220-12-236 2-238C20-232 38-216 52-204Z", MOSS, 5),
    shaded("M-40-192L-38-214C-10-204 30-208 63-203C36-194-6-190-40-192Z", ["#8fd673", "#63b85a"], 3),
  ),
  crown: part(
    [-26, -252, 66, 56],
    shaded(
      "M-15-204L-20-236L-5-224L7-243L18-224L34-235L28-203Q6-198-15-204Z",
      GOLD,
      3.5,
      path("M-18-208Q6-202 30-207", line(GOLD[1], 2)),
      oval(7, -216, 4, 5, RUBY[0]),
      circle(-8, -215, 2.4, fill("#4a7fe0")),
      circle(21, -214, 2.4, fill("#4a7fe0")),
    ),
  ),
};

import { at, circle, type Drawing, fill, group, line, mirrored, path, sheet } from "../../art/svg.js";
import look from "../girl.cel.json" with { type: "json" };
import { BLUE, CREAM, INK, oval, RED, shadow, YELLOW } from "./palette.js";

const SKIN = "#f6c49c";
const HAIR = "#6b3b2a";
const DARK_BLUE = "#2f6ba6";
const STRAW = "#f7dc8b";

type Hand = readonly [x: number, y: number];

const hat =
  path("M-15-78Q-15-95 0-95Q15-95 15-78Z", fill(STRAW)) +
  path("M-14.6-84H14.6L15-78H-15Z", fill(RED)) +
  oval(0, -77, 26, 4.5, fill("#ecc565"));

const head = circle(0, -66, 15.5, fill(SKIN));
const eye = (x: number): string => oval(x, -65, 1.8, 2.5, fill(INK));
const cheek = (x: number): string => oval(x, -59.5, 3.2, 2.2, fill("#f29580"));
const pigtails = mirrored(oval(18, -58, 5, 8, fill(HAIR)), circle(16, -65, 2.8, fill(RED)));

const dress = (color: string): string =>
  path("M-8-52H8Q13-38 17-20Q0-14-17-20Q-13-38-8-52Z", fill(color)) +
  path("M-16.4-21Q0-15 16.4-21", line(CREAM, 2.5));

function arm(shoulder: Hand, [x, y]: Hand): string {
  const [midX, midY] = [(shoulder[0] * 2 + x) / 3, (shoulder[1] * 2 + y) / 3 + 1];
  return (
    path(`M${shoulder}L${midX} ${midY}L${x} ${y}`, line(SKIN, 5)) +
    path(`M${shoulder}L${midX} ${midY}`, line(CREAM, 7.5)) +
    circle(x, y, 3.6, fill(SKIN))
  );
}

function leg(hipX: number, x: number, lift: number, toe: number): string {
  const boot = path(`M${x} ${-9 - lift}V${-3 - lift}h${toe}`, line(RED, 7));
  return path(`M${hipX}-22L${x} ${-8 - lift}`, line(SKIN, 5.5)) + boot;
}

/** Facing right. `phase` is in radians. */
function fromSide(phase: number, bob: number, hand: Hand): string {
  const [stride, lift] = [Math.cos(phase) * 10, Math.sin(phase) * 5];
  const hair = path("M12-77Q6-69-3-70Q-3-58-10-53Q-20-62-14-77Z", fill(HAIR));
  const pigtail = oval(-19, -59 - bob, 5, 8, fill(HAIR)) + circle(-16, -65, 2.8, fill(RED));
  const face =
    eye(8) + cheek(4) + circle(15, -63, 2, fill(SKIN)) + path("M9-57.5q2 1 3.5-.5", line(INK, 1.2));
  return (
    leg(-1, -stride, Math.max(lift, 0), 3) +
    leg(1, stride, Math.max(-lift, 0), 3) +
    at(0, bob, dress(BLUE), head, hair, pigtail, face, hat) +
    arm([0, bob - 45], hand)
  );
}

function headOn(phase: number, bob: number, hand: Hand, showsFace: boolean): string {
  const lift = Math.sin(phase) * 6;
  const side = Math.sign(hand[0]);
  const fringe = path("M-16-64Q-18-78 0-80Q18-78 16-64Q12-72 3-73Q-8-69-16-64Z", fill(HAIR));
  const face = head + fringe + mirrored(eye(6), cheek(9.5)) + path("M-3-58.5q3 3 6 0", line(INK, 1.3));
  const pocket = path("M-5-36H5V-31Q0-26-5-31Z", fill(YELLOW));
  const bow = mirrored(path("M0-36L8-40V-32Z", fill(YELLOW)));
  const upper = showsFace
    ? dress(BLUE) + pocket + pigtails + face
    : dress(DARK_BLUE) + bow + circle(0, -66, 16, fill(HAIR)) + pigtails;
  return (
    leg(-6, -6, Math.max(lift, 0), -1) +
    leg(6, 6, Math.max(-lift, 0), 1) +
    arm([9 * side, bob - 46], hand) +
    arm([-9 * side, bob - 46], [-18 * side, bob - 31 + lift / 2]) +
    at(0, bob, upper, hat)
  );
}

/** Her arm is drawn to each frame's socket, so that the picture and the file cannot disagree. */
const cells = look.clips.flatMap(({ heading, layers: [{ frames }] }) =>
  frames.map(({ sockets }, step) => {
    const [x, y] = [sockets.hand[0] - look.anchor[0], sockets.hand[1] - look.anchor[1]];
    const phase = (2 * Math.PI * step) / frames.length;
    const bob = [0, -2, -1][step % 3];
    const figure =
      heading % 180 === 0
        ? group(`scale(${Math.sign(x)} 1)`, fromSide(phase, bob, [Math.abs(x), y]))
        : headOn(phase, bob, [x, y], heading === 90);
    return at(0, 48, shadow(19), figure);
  }),
);

export const girl: Drawing = sheet(80, 112, 6, cells);

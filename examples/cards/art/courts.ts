/** The jack, queen and king. Each is drawn from the waist (y = 0) up, and again upside down. */
import { around, at, box, circle, clipped, fill, line, mirrored, path, repeat } from "../../art/svg.js";
import { GOLD, INK, IVORY, pip, RED, type Suit } from "./suits.js";

const SKIN = "#f6d5b2";
const BLUSH = "#eb9c88";
const PANEL = "#efe0bd";

type Figure = (robe: string, trim: string) => string;

const head = [
  path("M-6-44H6V-30L0-24L-6-30Z", fill("#e6b992")),
  path("M-14-68H14V-53C14-43 7-37 0-37S-14-43-14-53Z", fill(SKIN)),
  mirrored(circle(8.6, -49.5, 2.9, fill(BLUSH, 0.7)), path("M3.6-56Q6.6-53 9.8-56", line(INK, 1.5))),
  path("M-1.6-48.6Q0-47.4 1.6-48.6", line("#c78a66", 1.2)),
].join("");

function shoulders(robe: string): string {
  return path("M-44 1C-44-22-32-32-10-35H10C32-32 44-22 44 1Z", fill(robe));
}

const jack: Figure = (robe, trim) =>
  [
    path("M-18-68H18V-50Q18-44 22-41Q14-37 10-42H-10Q-14-37-22-41Q-18-44-18-50Z", fill("#b9772f")),
    shoulders(robe),
    path("M-15-34H15V1H-15Z", fill(trim)),
    mirrored(path("M15-33V0M26-28V0M35-21V0", line(GOLD, 1.6))),
    repeat(2, (index) => circle(0, -18 + 9 * index, 2.2, fill(GOLD))),
    head,
    mirrored(path("M0-27L7-37L18-33L11-21Z", fill(IVORY))),
    path("M-3.4-43.6Q0-41.4 3.4-43.6", line(RED, 1.4)),
    path("M8-72C10-86 24-91 37-88C33-78 22-71 8-72Z", fill(GOLD)),
    path("M-17-66C-31-70-22-83-2-82C13-82 22-74 17-66Z", fill(robe)),
    path("M-16-69H16V-62H-16Z", fill(trim)),
    circle(10, -66, 2.4, fill(GOLD)),
  ].join("");

const queen: Figure = (robe, trim) =>
  [
    shoulders(robe),
    path("M0-75C-26-75-19-54-24-44C-29-33-20-26-10-30H10C20-26 29-33 24-44C19-54 26-75 0-75Z", fill(trim)),
    path("M-17-30L-6-35H6L17-30Q14-14 0-12Q-14-14-17-30Z", fill(SKIN)),
    path("M-18-29Q-15-13 0-11Q15-13 18-29", line(GOLD, 3)),
    repeat(5, (index) => circle(4.4 * (index - 2), -22 - (index - 2) ** 2, 1.7, fill(IVORY))),
    mirrored(path("M25-25Q22-9 10-3M33-20Q31-9 24-3", line(GOLD, 1.5))),
    head,
    mirrored(path("M0-70Q3-59 15-56V-70Z", fill(trim)), circle(15.5, -45, 2.3, fill(GOLD))),
    path("M-4-43.6Q-2-46 0-44.7Q2-46 4-43.6Q0-39.6-4-43.6Z", fill(RED)),
    path("M-14-68L-19-81Q-11-75-9-76Q-3-77 0-86Q3-77 9-76Q11-75 19-81L14-68Q0-72-14-68Z", fill(GOLD)),
    mirrored(circle(19.5, -82.5, 2.2, fill(robe))),
    circle(0, -75.5, 2.2, fill(robe)),
  ].join("");

const king: Figure = (robe, trim) =>
  [
    path("M-17-68H17L21-40H-21Z", fill(trim)),
    shoulders(robe),
    path("M-14-30H14V1H-14Z", fill(GOLD)),
    mirrored(
      path("M10-36L27-32Q21-16 22 1H9Z", fill(IVORY)),
      repeat(3, (index) => path(`M${18 - index} ${-27 + 9 * index}v3`, line(INK, 2))),
      path("M33-22Q29-12 30 0", line(GOLD, 1.6)),
    ),
    head,
    path("M-15-53Q-11-44 0-47Q11-44 15-53C18-34 8-25 0-18C-8-25-18-34-15-53Z", fill(trim)),
    mirrored(path("M0-45Q5-39 10-43", line(IVORY, 1.5)), path("M3.4-60H10.4", line(trim, 1.8))),
    path("M-17-64L-21-85L-10-76L0-89L10-76L21-85L17-64Z", fill(GOLD)),
    repeat(3, (index) => circle(10 * (index - 1), -69.5, 2.2, fill(robe))),
  ].join("");

/** `rank` is 0 for the jack, 1 for the queen and 2 for the king. */
export function court(rank: number, suit: Suit): string {
  const figure = [jack, queen, king][rank](suit.color, suit.color === RED ? INK : "#9c2a38");
  const arch = "M-44-51A44 44 0 0 1 44-51V51A44 44 0 0 1-44 51Z";
  return [
    path(arch, fill(PANEL)),
    clipped("arch", path(arch, {}), around(2, at(0, -2, figure))),
    box(88, 7, 0, fill(GOLD)),
    circle(0, 0, 10.5, { ...line(GOLD, 2), ...fill(IVORY) }),
    pip(suit, 12),
    path(arch, line(GOLD, 1.8)),
  ].join("");
}

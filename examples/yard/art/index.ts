import { centered, circle, type Drawing, fill, line, path, repeat, turned } from "../../art/svg.js";
import { hen, puppy } from "./animals.js";
import { girl } from "./girl.js";
import { BLUE, CREAM, RED, WOOD, YELLOW } from "./palette.js";
import { bush, ground, sunflowers, tree } from "./scenery.js";

const SAILS = [RED, YELLOW, BLUE, "#f58fb0"];

const sail = (index: number): string =>
  turned(90 * index, path("M0 0V-18Q12-14 9-4Z", fill(SAILS[index])), path("M0 0L9-4L8 0Z", fill(CREAM)));

export const yardDrawings: Record<string, Drawing> = {
  ground,
  tree,
  bush,
  sunflowers,
  girl,
  puppy,
  hen,
  stick: centered(8, 50, path("M0-22V22", line(WOOD, 2.6))),
  wheel: centered(40, 40, repeat(SAILS.length, sail), circle(0, 0, 2.4, fill(CREAM))),
};

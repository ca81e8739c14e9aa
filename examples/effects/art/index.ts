import type { Drawing } from "../../art/svg.js";
import { board } from "./board.js";
import { balloon, flower, lantern, moons, owls, plane, sails } from "./props.js";

export const effectDrawings: Record<string, Drawing> = {
  board,
  owls,
  lantern,
  moons,
  plane,
  sails,
  flower,
  balloon,
};

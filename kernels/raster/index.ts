export { draw } from "./draw";
export { halve } from "./texture";

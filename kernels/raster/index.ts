export { draw } from "./draw";
export { project } from "./faces";
export { halve } from "./texture";

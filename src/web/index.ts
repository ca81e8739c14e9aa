export { load, loadRig } from "./load.js";

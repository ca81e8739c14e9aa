export { load, replaceArt } from "celwork/runtime";
export { load as loadFile } from "celwork/web";
export { linked } from "../support/linked-art.js";
export { frames, show } from "./page.js";

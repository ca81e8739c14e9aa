export { SoftwareRenderer } from "./software-renderer.js";

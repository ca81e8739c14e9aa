/**
 * The renderer that draws in memory, on any platform.
 * @module
 */

export { SoftwareRenderer } from "./software-renderer.js";

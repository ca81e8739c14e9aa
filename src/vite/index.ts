/**
 * The Vite plugin, which compiles a folder of art.
 * @module
 */

export { type CelworkPluginOptions, celwork as default } from "./plugin.js";

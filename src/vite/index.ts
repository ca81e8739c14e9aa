export { type CelworkPluginOptions, celwork as default } from "./plugin.js";

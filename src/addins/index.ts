/**
 * The interface that add-ins are written against, and a host for them in your own program.
 * @module
 */

export type { Film } from "../export/clip-images.js";
export type { Imported, Importer, ImportFile } from "../loader/importer.js";
export type {
  Addin,
  AddinHost,
  Button,
  Check,
  Command,
  CommandContext,
  ExportContext,
  ExportedFile,
  Exporter,
  Finding,
  OptionSpec,
  Panel,
} from "./addin.js";
export { Addins, type AddinsOptions } from "./addins.js";
export type { AddinStatus } from "./lifecycle.js";
export type { Manifest } from "./manifest.js";

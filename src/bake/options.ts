import type { RigData } from "../rig/rig-data.js";

/**
 * A list of hex colours; or a `.gpl`, `.hex` or PNG file, as its path, its URL or its bytes. Of an image, each colour
 * that it has counts.
 */
export type PaletteSource = readonly string[] | string | URL | Uint8Array;

/** A piece of equipment: parts of the model, props, or both. */
export interface EquipmentOptions {
  /** Nodes of the model, with all below them. */
  readonly nodes?: readonly string[];
  /** Meshes of the model: names, or indices into the rig's `meshes`. */
  readonly meshes?: readonly (string | number)[];
  /** Props, by the socket or the bone that holds each. Several pieces may use one socket. */
  readonly attach?: Readonly<Record<string, RigData>>;
  /** False makes it a hidden layer, which shows once a player switches it on. Default true. */
  readonly visible?: boolean;
}

/** A shadow on the ground. */
export interface ShadowOptions {
  /**
   * "blob", or true, is an ellipse that follows the body's spread over the ground. "cast" is the shape of the body and
   * its props, away from the key light. Default false.
   */
  readonly shadow?: boolean | "blob" | "cast";
  /** A hex colour, with its opacity. Default "#1a1a2459". */
  readonly shadowColor?: string;
}

/** What is drawn of a model, and from where. */
export interface ModelOptions {
  /** Props, by the socket or the bone that holds each. They are drawn in their rest pose. */
  readonly attach?: Readonly<Record<string, RigData>>;
  /** Nodes that are left out, with all below them. A name that a mesh's node shares with a bone means the mesh's node. */
  readonly hide?: readonly string[];
  /** Meshes that are left out, and nothing below them: names, or indices into the rig's `meshes`. */
  readonly hideMeshes?: readonly (string | number)[];
  /**
   * Nodes that are drawn, with all below them. The model's other meshes are left out. Props and equipment stay, and
   * `hide` still applies. Default: all.
   */
  readonly only?: readonly string[];
  /** The model's axis that it faces along. Default "+z", as glTF has it. */
  readonly forward?: "+z" | "-z" | "+x" | "-x";
  /** Takes root motion out: true, or the name of the bone that carries the character. Default false. */
  readonly inPlace?: boolean | string;
  /** A pitch by name: "side" is 0°, "isometric" 30° and "top-down" 90°. Default "isometric". */
  readonly view?: "side" | "isometric" | "top-down";
  /** How far the camera looks down, in degrees: -90..90. It overrides `view`. */
  readonly pitch?: number;
  /** Pixels for each unit of the model. Give a cast the same, and their sizes match. Default: the most that crops nothing. */
  readonly pixelsPerUnit?: number;
  /** Threads that draw, counting the caller's: 1..64. The result is the same. Default: as many as pay off. */
  readonly workers?: number;
}

/** How a model is shaded. */
export interface LookOptions {
  /** "pixel" has hard edges, three bands of light, an outline and 32 colours. Default "smooth". */
  readonly look?: "smooth" | "pixel";
  /** Samples along each side of a pixel: 1..8. Default 4, or 3 for the pixel look. */
  readonly supersample?: number;
  /** Toon shading, with this many levels of light: 2..16, or 0 for smooth shading. Default 0, or 3 for the pixel look. */
  readonly bands?: number;
  /** The width of a line around the silhouette, in pixels: 0..16. Default 0, or 1 for the pixel look. */
  readonly outline?: number;
  /** A hex colour. Default "#1a1a24". */
  readonly outlineColor?: string;
  /** The most colours in all frames together: 2..256, or 0 for no limit. Default 0, or 32 for the pixel look without a `palette`. */
  readonly colors?: number;
  /** The colours that may be used. Default: they are chosen to suit the model. */
  readonly palette?: PaletteSource;
  /** Where the key light is, in degrees from the viewer: to the right, and up. Default [-35, 40]. */
  readonly light?: readonly [number, number];
  /** The strength of the key light: 0..10. Default 0.85, or 1.1 for the pixel look. */
  readonly intensity?: number;
  /** The light that reaches every side: 0..10. Default 0.45. */
  readonly ambient?: number;
}

/** Which sprites are made. */
export interface BakeSheetOptions extends ModelOptions, LookOptions, ShadowOptions {
  /** Each becomes a layer of that name, which a game switches with `override`. */
  readonly equipment?: Readonly<Record<string, EquipmentOptions>>;
  /** The names of those to bake. Default: all. A model without clips gives its rest pose, as "rest". */
  readonly clips?: readonly string[];
  /** Headings, evenly spread: 1..360. Default 8. */
  readonly directions?: number;
  /** The first heading, in degrees: 0 faces right and 90 faces the viewer. Default 0. */
  readonly heading?: number;
  /** A frame's width and height, up to 4096 pixels. Default [128, 128], or with `pixelsPerUnit`, just enough. */
  readonly size?: readonly [number, number];
  /** Frames a second, adjusted so that each clip keeps its length. Default 12. */
  readonly fps?: number;
  /** The number of frames in each clip, in place of `fps`. */
  readonly frames?: number;
  /** Clips that loop. Default: a guess from each one's name, and from whether its end meets its start. */
  readonly loop?: readonly string[];
  /** Clips that stop at their end, whatever the guess. */
  readonly once?: readonly string[];
  /** Sockets or bones to mark in each frame. */
  readonly sockets?: readonly string[];
  /** Also makes a normal map, `NAME_n.png`, for each page. Default false. */
  readonly normals?: boolean;
}

const MODEL_OPTIONS = [
  "attach",
  "hide",
  "hideMeshes",
  "only",
  "forward",
  "inPlace",
  "view",
  "pitch",
  "pixelsPerUnit",
  "workers",
] as const;
export const LOOK_OPTIONS = [
  "look",
  "supersample",
  "bands",
  "outline",
  "outlineColor",
  "colors",
  "palette",
  "light",
  "intensity",
  "ambient",
] as const;

export const PICTURE_OPTIONS = [...MODEL_OPTIONS, ...LOOK_OPTIONS, "shadow", "shadowColor"] as const;
export const SHEET_OPTIONS = [
  ...PICTURE_OPTIONS,
  "equipment",
  "clips",
  "directions",
  "heading",
  "size",
  "fps",
  "frames",
  "loop",
  "once",
  "sockets",
  "normals",
] as const;

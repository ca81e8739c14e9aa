import { type Command, Option } from "commander";
import { type LookOptions, type ModelOptions, PICTURE_OPTIONS, type ShadowOptions } from "../bake/options.js";
import { CelworkError } from "../base/errors.js";
import { inFile } from "../base/in-file.js";
import { quote } from "../base/suggest.js";
import type { RigData } from "../rig/rig-data.js";
import { loadModel } from "./input.js";
import { collect, flagOf, parseAngles, parseBackground, parseNumber, parsePositive } from "./values.js";

/** What `bake` and `render` take for a 3D model. */
export interface ModelFlags extends Omit<ModelOptions, "attach">, LookOptions, ShadowOptions {
  readonly palette?: string;
  readonly attach?: readonly string[];
  readonly hideMesh?: readonly string[];
  readonly socket?: readonly string[];
  readonly root?: string;
  readonly allow?: readonly string[];
}

export function withModelOptions(command: Command, title: string): Command {
  const forward = new Option("--forward <axis>", "the way that the model faces (default: +z)");
  const view = new Option("--view <view>", "a pitch of 0, 30 or 90 (default: isometric)");
  const look = new Option(
    "--look <look>",
    "pixel has hard edges, bands, lines and 32 colours (default: smooth)",
  );
  const shadow = new Option("--shadow [kind]", "a shadow on the ground: an ellipse, or the body's shape");
  return command
    .optionsGroup(title)
    .option(
      "--socket <socket>",
      "mark a bone, or a new socket NAME=BONE[@x,y,z[,rx,ry,rz]]; repeat for more",
      collect,
    )
    .option("--attach <SOCKET=MODEL>", "put a prop on a socket or a bone; repeat for more", collect)
    .option("--hide <node>", "leave out a node and all below it; repeat for more", collect)
    .option("--hide-mesh <mesh>", "leave out one mesh and nothing below it; repeat for more", collect)
    .option("--only <node>", "draw a node and all below it, and no other; repeat for more", collect)
    .option("--in-place", "take root motion out")
    .option("--root <bone>", "the same, naming the bone that carries the character")
    .addOption(forward.choices(["+z", "-z", "+x", "-x"]))
    .addOption(view.choices(["side", "isometric", "top-down"]))
    .option(
      "--pixels-per-unit <scale>",
      "the scale, for matching several models (default: the most that fit)",
      parsePositive,
    )
    .option("--pitch <degrees>", "how far the camera looks down", parseNumber)
    .addOption(look.choices(["smooth", "pixel"]))
    .option("--supersample <count>", "samples along each side of a pixel (default: 4)", parseNumber)
    .option("--bands <count>", "levels of light, or 0 for smooth shading", parseNumber)
    .option("--outline <pixels>", "the width of a line around the silhouette", parseNumber)
    .option("--outline-color <colour>", "a hex colour (default: 1a1a24)", parseBackground)
    .option("--colors <count>", "the most colours in all frames, or 0 for no limit", parseNumber)
    .option("--palette <file>", "a .gpl, .hex or PNG with the colours that may be used")
    .addOption(shadow.choices(["blob", "cast"]).preset("blob"))
    .option("--shadow-color <colour>", "a hex colour, with its opacity (default: 1a1a2459)", parseBackground)
    .option(
      "--light <right,up>",
      "where the key light is, in degrees from the viewer (default: -35,40)",
      parseAngles,
    )
    .option("--intensity <amount>", "the strength of the key light (default: 0.85; pixel: 1.1)", parseNumber)
    .option("--ambient <amount>", "the light that reaches every side (default: 0.45)", parseNumber)
    .option("--workers <count>", "threads that draw (default: as many as pay off)", parseNumber);
}

export function refuseModelFlags(flags: ModelFlags & { readonly bones?: boolean }, file: string): void {
  const given = ([...PICTURE_OPTIONS, "hideMesh", "socket", "root", "bones"] as const).find(
    (key) => flags[key] !== undefined,
  );
  if (given !== undefined) {
    const reason = `--${flagOf(given)} is for a 3D model, and this is not one`;
    throw new CelworkError("invalid-argument", reason, { file });
  }
}

/** Adds the new sockets to the rig, and loads the props. */
export async function modelOptionsOf(
  rig: RigData,
  file: string,
  flags: ModelFlags,
): Promise<ModelOptions & LookOptions & ShadowOptions & { sockets: string[] }> {
  const { defineSocket } = await import("./socket-text.js");
  const sockets = await inFile(file, () => (flags.socket ?? []).map((text) => defineSocket(rig, text)));
  const props = new Map<string, RigData>();
  for (const [socket, model] of Object.entries(propPathsOf(flags))) {
    props.set(socket, await loadModel(model, flags));
  }
  const plain: Omit<ModelFlags, "attach"> = Object.fromEntries(
    PICTURE_OPTIONS.map((key) => [key, flags[key]]),
  );
  const attach = Object.fromEntries(props);
  return { ...plain, hideMeshes: flags.hideMesh, inPlace: flags.root ?? flags.inPlace, sockets, attach };
}

/** The files of `--attach`, by their sockets. */
export function propPathsOf(flags: ModelFlags): Record<string, string> {
  const props = new Map<string, string>();
  for (const text of flags.attach ?? []) {
    const [, socket, model] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
    if (socket === undefined || props.has(socket)) {
      const rule =
        socket === undefined
          ? "must be SOCKET=MODEL"
          : "names a socket that already holds a prop; add one with --socket";
      throw new CelworkError("invalid-argument", `--attach ${quote(text)} ${rule}`);
    }
    props.set(socket, model);
  }
  return Object.fromEntries(props);
}

/** A clip's name, for what was typed: a name, or else an index. */
export function clipNameOf(rig: RigData, text: string): string {
  const names = rig.clips.map(({ name }) => name);
  return /^\d+$/.test(text) && !names.includes(text) ? (names[Number(text)] ?? text) : text;
}

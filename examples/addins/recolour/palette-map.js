import { parseColour } from "./colours.js";

/** @import { CommandContext } from "celwork/addin" */

/**
 * The new colour for each old one, from the file that `--map` names and then from the arguments, which win.
 * @param {CommandContext} context
 * @returns {Promise<Map<number, number>>}
 */
export async function readPaletteMap({ args, options, readFile }) {
  const path = options.map === undefined ? undefined : String(options.map);
  const inFile = path === undefined ? [] : parseMapFile(await readFile(path), path);
  const map = new Map([...inFile, ...args.map(parsePair)]);
  if (map.size === 0) {
    throw new Error("no colours were given; add pairs such as ff0000=0044ff, or --map FILE");
  }
  return map;
}

/**
 * @param {string} pair
 * @returns {[number, number]}
 */
function parsePair(pair) {
  const colours = pair.split("=");
  if (colours.length !== 2) {
    throw new Error(`${JSON.stringify(pair)} is not a pair of colours; write one such as ff0000=0044ff`);
  }
  return [parseColour(colours[0]), parseColour(colours[1])];
}

/**
 * @param {Uint8Array} bytes
 * @param {string} path
 * @returns {[number, number][]}
 */
function parseMapFile(bytes, path) {
  try {
    /** @type {unknown} */
    const json = JSON.parse(new TextDecoder().decode(bytes));
    if (typeof json !== "object" || json === null || Array.isArray(json)) {
      throw new Error('a palette map is an object such as { "#ff0000": "#0044ff" }');
    }
    return Object.entries(json).map(([from, to]) => [parseColour(from), parseColour(to)]);
  } catch (error) {
    throw new Error(`${path}: ${error instanceof Error ? error.message : error}`, { cause: error });
  }
}

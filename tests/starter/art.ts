/** The art of the games that `celwork init` writes, taken from the action example's drawings. */
import { heroClips } from "../../examples/action/art/hero.js";
import { LETTERS, SHADOW } from "../../examples/action/art/palette.js";
import { Picture } from "../../examples/action/art/picture.js";
import { slimeClips } from "../../examples/action/art/slime.js";
import { asepriteFile, byte, cel, chunk, dword, layer, tags, word } from "../support/aseprite-writer.js";

const rgbaOf = (colour) => Buffer.from(colour.slice(1).padEnd(8, "f"), "hex");
const framesOf = (clips, name) => clips.find((clip) => clip.name === name).layers[0].frames;

/** The pixels within a rectangle, as RGBA. */
export function rasterise(pixels, [left, top], [width, height]) {
  const bytes = Buffer.alloc(4 * width * height);
  for (const [x, y, colour] of pixels) {
    if (x >= left && y >= top && x < left + width && y < top + height) {
      bytes.set(rgbaOf(colour), 4 * ((y - top) * width + x - left));
    }
  }
  return bytes;
}

/** A file with a tag for each clip, a palette, and the layers "shadow" and "body". `anchor` is where the pictures' origin goes. */
function sprite(clips, size, anchor) {
  const frames = Object.values(clips).flat();
  const isShadow = ([, , colour]) => colour === SHADOW;
  const origin = anchor.map((along) => -along);
  const chunks = frames.map(({ picture: { pixels } }) =>
    [pixels.filter(isShadow), pixels.filter((pixel) => !isShadow(pixel))].map((part, index) =>
      cel(index, rasterise(part, origin, size), { size }),
    ),
  );
  let next = 0;
  const ranges = Object.entries(clips).map(([name, { length }]) => {
    next += length;
    return { name, from: next - length, to: next - 1 };
  });
  const colours = [...new Set(frames.flatMap(({ picture }) => picture.pixels.map((pixel) => pixel[2])))];
  const entries = colours.map((colour) => [word(0), byte(...rgbaOf(colour))]);
  const palette = chunk(0x2019, dword(colours.length, 0, colours.length - 1, 0, 0), entries);
  // Visible and editable.
  const layers = ["shadow", "body"].map((name) => layer(name, { flags: 3 }));
  chunks[0].unshift(palette, ...layers, tags(...ranges));
  return asepriteFile(chunks, { size, durations: frames.map(({ duration }) => duration) });
}

/** `edit` takes the frames of each tag, and gives those to write. */
export function heroFile(edit = (clips) => clips) {
  const clips = ["idle", "walk", "attack"].map((name) => [name, framesOf(heroClips(), `${name}-east`)]);
  return sprite(edit(Object.fromEntries(clips)), [72, 60], [36, 40]);
}

export function slimeFile() {
  const [hop, splash, rise] = ["hop", "die", "rise"].map((name) => framesOf(slimeClips(), name));
  const puddle = { ...rise[0], duration: 1200 };
  return sprite({ hop, splash, rise: [puddle, ...rise.slice(1)] }, [40, 40], [20, 28]);
}

/** The red of the hero's cloak, and a colour that the game has nowhere. */
export const [CLOAK, NEW_CLOAK] = [LETTERS.r, "#ff00ff"];
/** Milliseconds. */
export const WIND_UP = 1200;

/** The hero after an artist has recoloured her cloak, and has added a frame to "idle" and a long one just before the strike. */
export function editedHeroFile() {
  const recoloured = (frame, left = 0) => ({
    ...frame,
    picture: frame.picture.pixels.reduce(
      (picture, [x, y, colour]) => picture.set(x + left, y, colour === CLOAK ? NEW_CLOAK : colour),
      new Picture(),
    ),
  });
  return heroFile((clips) => {
    const [idle, walk, attack] = Object.values(clips).map((frames) =>
      frames.map((frame) => recoloured(frame)),
    );
    const windUp = { ...recoloured(attack[0], -2), duration: WIND_UP };
    return { idle: [...idle, recoloured(idle[0], 1)], walk, attack: attack.toSpliced(1, 0, windUp) };
  });
}

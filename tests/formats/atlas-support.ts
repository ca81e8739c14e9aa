import { Player } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import { toSharp } from "../loading/support.js";
import { image, pixelAt } from "../support/data.js";

/** A picture drawn in letters, each an opaque colour whose red is its code. A dot is clear. */
export function pngOf(rows) {
  const paint = (x, y) => (rows[y][x] === "." ? [0, 0, 0, 0] : [rows[y].charCodeAt(x), 0, 0, 255]);
  return toSharp(image(rows[0].length, rows.length, paint))
    .png()
    .toBuffer();
}

/** One picture, abc over def: upright at 0,0, clockwise at 3,0, anticlockwise at 5,0 and upside down at 7,0. */
export const PAGE = await pngOf(["abcdacffed", "defebbecba", "zzzfcadzzz"]);

/** That picture, trimmed from 6×5 at 1,2. No two margins that face each other are equal. */
export const TRIMMED = ["......", "......", ".abc..", ".def..", "......"];

const renderer = new SoftwareRenderer();

/** What a player at `x, y` draws of a clip. */
export function draw(data, clip, { width = 6, height = 5, x = 0, y = 0, time = 0 } = {}) {
  const player = new Player(data, { x, y });
  player.play(clip, { startTime: 0 });
  player.update(time);
  player.draw(renderer, { width, height, full: true });
  return renderer.toImage();
}

export function lettersOf(data, clip, view = {}) {
  const picture = draw(data, clip, view);
  const letterAt = (x, y) => {
    const [red, , , alpha] = pixelAt(picture, x, y);
    return alpha === 0 ? "." : String.fromCharCode(red);
  };
  return Array.from({ length: picture.height }, (_, y) =>
    Array.from({ length: picture.width }, (_, x) => letterAt(x, y)).join(""),
  );
}

/** The names of each clip's sprites. */
export function clipsOf(data) {
  const { clips } = data.toJSON();
  return Object.fromEntries(
    clips.map(({ name, layers }) => [name, layers[0].frames.map(({ sprite }) => sprite)]),
  );
}

/** The trimmed picture as TexturePacker describes it, stored clockwise. */
export function packedFrame(fields = {}) {
  return {
    frame: { x: 3, y: 0, w: 3, h: 2 },
    rotated: true,
    trimmed: true,
    spriteSourceSize: { x: 1, y: 2, w: 3, h: 2 },
    sourceSize: { w: 6, h: 5 },
    ...fields,
  };
}

export function hashOf(names, top = {}, meta = {}) {
  const frames = Object.fromEntries(names.map((name) => [name, packedFrame()]));
  return { frames, ...top, meta: { image: "page.png", ...meta } };
}

export function sparrow(...attributes) {
  const elements = attributes.map((text) => `  <SubTexture ${text}/>\n`);
  return `<TextureAtlas imagePath="page.png">\n${elements.join("")}</TextureAtlas>\n`;
}

export const SUB_TEXTURE =
  'x="3" y="0" width="2" height="3" rotated="true" frameX="-1" frameY="-2" frameWidth="6" frameHeight="5"';

function plistOf(value) {
  if (typeof value === "boolean") return `<${value}/>`;
  if (typeof value === "number") return `<real>${value}</real>`;
  if (typeof value === "string") return `<string>${value}</string>`;
  if (Array.isArray(value)) return `<array>${value.map(plistOf).join("")}</array>`;
  const entries = Object.entries(value).map(([key, member]) => `<key>${key}</key>${plistOf(member)}\n`);
  return `<dict>\n${entries.join("")}</dict>`;
}

export function cocos(format, frame, metadata = {}) {
  const root = { frames: { hero: frame }, metadata: { format, textureFileName: "page.png", ...metadata } };
  return `<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0">${plistOf(root)}</plist>\n`;
}

export const COCOS_3 = {
  aliases: [],
  spriteOffset: "{-0.5,-0.5}",
  spriteSize: "{3,2}",
  spriteSourceSize: "{6,5}",
  textureRect: "{{3,0},{3,2}}",
  textureRotated: true,
};

export function libgdx(x, rotate, more = "") {
  return `page.png\nsize:10,3\nfilter:Nearest,Nearest\nhero\nbounds:${x},0,3,2\noffsets:1,1,6,5\nrotate:${rotate}\n${more}`;
}

/** The sprite "hero", which is TRIMMED, in each format. */
export const SAMPLES = {
  "a hash": JSON.stringify(hashOf(["hero"], { animations: { hero: ["hero"] } }, { scale: "1" }), null, 1),
  "an array": JSON.stringify({ frames: [packedFrame({ filename: "hero" })], meta: { image: "page.png" } }),
  "a multiatlas": JSON.stringify({
    textures: [{ image: "page.png", frames: [packedFrame({ filename: "hero" })] }],
  }),
  Sparrow: sparrow(`name="hero" ${SUB_TEXTURE}`),
  "Cocos 0": cocos(0, {
    x: 0,
    y: 0,
    width: 3,
    height: 2,
    offsetX: -0.5,
    offsetY: -0.5,
    originalWidth: -6,
    originalHeight: 5,
  }),
  "Cocos 1": cocos(1, { frame: "{{0, 0}, {3, 2}}", offset: "{-0.5, -0.5}", sourceSize: "{6, 5}" }),
  "Cocos 2, with offsets cut to whole pixels": cocos(2, {
    frame: "{{3,0},{3,2}}",
    offset: "{0,0}",
    rotated: true,
    sourceColorRect: "{{1,2},{3,2}}",
    sourceSize: "{6,5}",
  }),
  "Cocos 3": cocos(3, COCOS_3),
  "old libGDX":
    "\npage.png\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\nhero\n  rotate: true\n  xy: 5, 0\n  size: 3, 2\n  orig: 6, 5\n  offset: 1, 1\n  index: -1\n",
  "libGDX at 0°": libgdx(0, false),
  "libGDX at 90°": libgdx(5, 90),
  "libGDX at 180°": libgdx(7, 180),
  "libGDX at 270°": libgdx(3, 270),
};

export const SPRITE_MAP = JSON.stringify({
  ATLAS: { SPRITES: [{ SPRITE: { name: "0000", x: 3, y: 0, w: 2, h: 3, rotated: true } }] },
  meta: { app: "Adobe Animate", image: "page.png" },
});

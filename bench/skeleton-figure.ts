// The character of the skeleton benchmarks, as the files that DragonBones exports.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { seededRandom } from "./scenes.js";
import { SKIN } from "./skeleton-crowds.js";

const YOU_XIN = fileURLToPath(new URL("../../shared/corpus/dragonbones/you-xin/", import.meta.url));

interface Display {
  readonly type?: string;
  readonly name: string;
  readonly path?: string;
}

interface Skeleton {
  readonly armature: { skin: { name: string; slot: { name: string; display: Display[] }[] }[] }[];
}

export interface Figure {
  readonly title: string;
  readonly skeleton: Skeleton;
  readonly atlas: unknown;
  /** The same two and their image, by the names that lead from one to the next. */
  readonly files: Record<string, Uint8Array>;
}

/** `folder` holds DragonBones's dress-up sample. Without it, the figure is a stand-in with as many parts of each kind. */
export async function loadFigure(folder = YOU_XIN): Promise<Figure> {
  const read = (name: string): Buffer => readFileSync(`${folder}/body_${name}`);
  const isReal = existsSync(`${folder}/body_ske.json`);
  // The peer fails on a field that is undefined, which a file cannot have.
  const [skeleton, atlas, image]: [Skeleton, unknown, Uint8Array] = isReal
    ? [JSON.parse(`${read("ske.json")}`), JSON.parse(`${read("tex.json")}`), read("tex.png")]
    : [JSON.parse(JSON.stringify(standIn())), STAND_IN_ATLAS, await standInImage()];
  // A second skin, which fills ten empty slots.
  const [{ skin: skins }] = skeleton.armature;
  const empty = skins[0].slot.filter(
    ({ display: [{ type, name, path = name }] }) => type !== "mesh" && path === "blank",
  );
  const slot = empty
    .slice(0, 10)
    .map(({ name, display }) => ({ name, display: [{ ...display[0], path: "logo" }] }));
  skins.push({ name: SKIN, slot });
  const encode = (json: unknown): Uint8Array => Buffer.from(JSON.stringify(json));
  const files = { "body_ske.json": encode(skeleton), "body_tex.json": encode(atlas), "body_tex.png": image };
  return { title: isReal ? "you-xin" : "a stand-in for you-xin", skeleton, atlas, files };
}

/** The same on every machine. */
export function standInFigure(): Promise<Figure> {
  return loadFigure(fileURLToPath(new URL(".", import.meta.url)));
}

/** For a page to fetch. */
export function writeFigure({ files }: Figure, folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(`${folder}/${name}`, bytes);
}

const STAND_IN_ATLAS = {
  imagePath: "body_tex.png",
  SubTexture: [
    { name: "limb", x: 2, y: 2, width: 240, height: 240 },
    { name: "logo", x: 2, y: 2, width: 240, height: 80 },
    { name: "blank", x: 2, y: 245, width: 10, height: 10 },
  ],
};

function standInImage(): Promise<Uint8Array> {
  const svg = `<svg width="256" height="256"><circle cx="122" cy="122" r="116" fill="#e8b090"/></svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** 70 bones, 4 IK chains, 96 slots, and 7 meshes with 330 vertices of which most have two bones. */
function standIn(): Skeleton {
  const random = seededRandom();
  const around = (size: number): number => Math.round((2 * random() - 1) * size);
  // A root, thirteen chains of five, and four targets.
  const bone = range(70).map((at) => ({
    name: `b${at}`,
    parent: at === 0 ? undefined : `b${at > 65 || at % 5 === 1 ? 0 : at - 1}`,
    length: 90,
    transform:
      at === 0 ? { x: -350, y: -750 } : { x: 90, y: around(20), skX: (at * 47) % 90, skY: (at * 47) % 90 },
  }));
  const ik = range(4).map((at) => ({
    name: `ik${at}`,
    bone: `b${5 * at + 3}`,
    target: `b${66 + at}`,
    chain: 1,
  }));
  const mesh = (index: number, rows: number) => ({
    type: "mesh",
    name: `mesh${index}`,
    path: "limb",
    vertices: range(rows).flatMap((row) => [(400 * row) / rows, -60, (400 * row) / rows, 60]),
    uvs: range(rows).flatMap((row) => [row / (rows - 1), 0, row / (rows - 1), 1]),
    triangles: range(2 * rows - 2).flatMap((at) => [at, at + 1, at + 2]),
    weights: range(2 * rows).flatMap((at) =>
      at % 10 < 3 ? [1, 5 * index + 1, 1] : [2, 5 * index + 1, 0.6, 5 * index + 2, 0.4],
    ),
    slotPose: [1, 0, 0, 1, 0, 0],
    bonePose: [5 * index + 1, 1, 0, 0, 1, 0, 0, 5 * index + 2, 1, 0, 0, 1, 90, 0],
  });
  const meshes = [22, 36, 23, 37, 10, 17, 20].map((rows, index) => mesh(index, rows));
  const slot = range(96).map((at) => ({ name: `s${at}`, parent: `b${at % 66}` }));
  const displays = slot.map(({ name }, at) => ({
    name,
    display: [
      at % 14 === 0 ? meshes[at / 14] : { name: at === 1 ? "logo" : "blank", transform: { x: around(40) } },
    ],
  }));
  const frames = (duration: number, values: () => object) =>
    range(5).map((at) => ({
      duration: at < 4 ? duration / 4 : 0,
      tweenEasing: 0,
      ...(at % 4 > 0 && values()),
    }));
  const animation = Object.entries({ idle: 72, speak: 76 }).map(([name, duration]) => ({
    name,
    duration,
    bone: range(70).map((at) => ({
      name: `b${at}`,
      translateFrame: at >= 60 ? frames(duration, () => ({ x: around(20), y: around(20) })) : [],
      rotateFrame: at < 52 ? frames(duration, () => ({ rotate: around(10) })) : [],
      scaleFrame: at % 9 === 5 ? frames(duration, () => ({ x: 1 + around(10) / 100 })) : [],
    })),
    ffd: [
      {
        name: "mesh4",
        slot: "s56",
        frame: frames(duration, () => ({ vertices: range(40).map(() => around(8)) })),
      },
    ],
  }));
  const armature = { name: "body", bone, ik, slot, skin: [{ name: "", slot: displays }], animation };
  return Object.assign({ version: "5.5", frameRate: 30 }, { armature: [armature] });
}

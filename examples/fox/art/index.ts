/** Lays the parts out on one sheet, and puts them on the skeleton. */
import type { AnimationSpec, SpriteSpec } from "celwork";
import type { AttachmentSpec, ConstraintSpec, SkinSpec, SlotSpec } from "celwork/skeleton";
import { type Drawing, group } from "../../art/svg.js";
import { bones, FAR_ARM, FAR_LEG, meshOf, placed, within } from "./bones.js";
import { clips } from "./clips.js";
import { graph } from "./graph.js";
import { LOOKS } from "./paint.js";
import { HATS, type Part, partsOf, SHARED_PARTS } from "./parts.js";

/** Pixels of the sheet to one of clip space. */
const DETAIL = 2;
const [SHEET_WIDTH, GAP] = [1280, 2];

const inFolder = (folder: string, parts: Record<string, Part>): [string, Part][] =>
  Object.entries(parts).map(([name, part]) => [`${folder}/${name}`, part]);

const parts = new Map([
  ...Object.entries(SHARED_PARTS),
  ...inFolder("hat", HATS),
  ...Object.entries(LOOKS).flatMap(([skin, look]) => inFolder(skin, partsOf(look))),
]);

const sprites: Record<string, SpriteSpec> = {};
export const foxSheet: Drawing = (() => {
  let [x, y, height, body] = [0, 0, 0, ""];
  for (const [name, part] of [...parts].sort(([, first], [, second]) => second.area[3] - first.area[3])) {
    const [left, top, across, down] = part.area.map((length) => length * DETAIL);
    if (x + across > SHEET_WIDTH) [x, y] = [0, height + GAP];
    sprites[name] = { image: "fox", rect: [x, y, across, down] };
    body += group(`translate(${x - left} ${y - top}) scale(${DETAIL})`, part.body);
    [x, height] = [x + across + GAP, Math.max(height, y + down)];
  }
  return { width: SHEET_WIDTH, height, body };
})();

function areaOf(sprite: string, shift: number): Part["area"] {
  const [x, y, width, height] = (parts.get(sprite) as Part).area;
  return [x + shift, y, width, height];
}

const slots: SlotSpec[] = [];
const skins: Record<string, NonNullable<SkinSpec["attachments"]>> = { default: {} };

function put(skin: string, slot: string, name: string, attachment: AttachmentSpec): void {
  skins[skin] ??= {};
  skins[skin][slot] = { ...skins[skin][slot], [name]: attachment };
}

function addSlot(name: string, bone: string, attachment: string | undefined): void {
  // What lies on the far side is in shadow.
  const color = /^far-(?!ear)/.test(name) ? "#d5cde0" : undefined;
  slots.push({ name, bone, attachment, color, blend: name === "flash" ? "add" : undefined });
}

function picture(bone: string, sprite: string, shift = 0): AttachmentSpec {
  const [x, y, width, height] = areaOf(sprite, shift);
  const place = placed(bone, [x + width / 2, y + height / 2]);
  return { type: "picture", sprite, ...place, scaleX: 1 / DETAIL, scaleY: 1 / DETAIL };
}

/** A slot with one picture, which is shared or else differs in each skin. */
function addPicture(slot: string, bone: string, part = slot, shift = 0): void {
  addSlot(slot, bone, slot === "flash" ? undefined : part);
  const isShared = parts.has(part);
  for (const skin of isShared ? ["default"] : Object.keys(LOOKS)) {
    put(skin, slot, part, picture(bone, isShared ? part : `${skin}/${part}`, shift));
  }
}

/** The other skins lay their own pictures on the same mesh. */
function addMesh(
  slot: string,
  part: string,
  chain: string[],
  grid: [number, number],
  ease: number,
  shift = 0,
): void {
  addSlot(slot, chain[0], part);
  for (const skin of Object.keys(LOOKS)) {
    const sprite = `${skin}/${part}`;
    const own = { sprite, ...meshOf(areaOf(sprite, shift), chain, grid, ease) };
    put(skin, slot, part, skin === "default" ? own : { type: "linkedMesh", mesh: part, sprite });
  }
}

function addLeg(side: string, shift: number): void {
  addMesh(`${side}-leg`, "leg", [`${side}-thigh`, `${side}-shin`], [2, 11], 9, shift);
  addPicture(`${side}-boot`, `${side}-foot`, "boot", shift);
}

function addArm(side: string, shift: number): void {
  addMesh(`${side}-arm`, "arm", [`${side}-arm`, `${side}-forearm`], [2, 11], 8, shift);
  if (side === "far") addPicture("blaster", "blaster", "blaster", shift);
  addPicture(`${side}-paw`, `${side}-hand`, "paw", shift);
}

// Bottom first.
addPicture("shadow", "shadow");
addArm("far", FAR_ARM);
addMesh("tail", "tail", ["tail1", "tail2", "tail3", "tail4"], [12, 3], 16);
addMesh("scarf", "scarf", ["scarf1", "scarf2", "scarf3"], [9, 2], 12);
addLeg("far", FAR_LEG);
addLeg("near", 0);
addMesh("tunic", "tunic", ["waist", "chest"], [2, 4], 16);
addPicture("collar", "chest");
addPicture("far-ear", "far-ear");
addPicture("near-ear", "near-ear");
addPicture("head", "head");
addSlot("eyes", "head", "open");
addSlot("mouth", "head", "smile");
addSlot("hat", "head", "hat");
addArm("near", 0);
addPicture("flash", "flash", "flash", FAR_ARM);
addSlot("muzzle", "blaster", "muzzle");
addSlot("hurt", "waist", "hurt");

for (const name of ["open", "half", "shut", "glad"])
  put("default", "eyes", name, picture("head", `eyes-${name}`));
for (const name of ["smile", "grin"]) put("default", "mouth", name, picture("head", name));
for (const name of Object.keys(HATS)) put(`hat/${name}`, "hat", "hat", picture("head", `hat/${name}`));
put("default", "muzzle", "muzzle", { type: "point", ...placed("blaster", [FAR_ARM, -12], Math.PI / 2) });
const HURT: [number, number][] = [
  [-24, -40],
  [-44, -160],
  [-30, -204],
  [40, -204],
  [58, -156],
  [24, -40],
];
put("default", "hurt", "hurt", { type: "box", vertices: HURT.flatMap((corner) => within("waist", corner)) });

const constraints: ConstraintSpec[] = [
  ...["near", "far"].map((side): ConstraintSpec => {
    return {
      type: "ik",
      name: `${side}-leg`,
      bones: [`${side}-thigh`, `${side}-shin`],
      target: `${side}-foot`,
      stretch: true,
    };
  }),
  // The keys swing these too. Springs add what no clip knows of: a crossfade, a recoil, or the player's own movement.
  ...["scarf2", "tail3"].map((bone): ConstraintSpec => {
    return {
      type: "physics",
      name: bone,
      bone,
      rotation: 1,
      inertia: 0.3,
      strength: 160,
      damping: 0.85,
      rate: 30,
    };
  }),
];

export const foxSpec: AnimationSpec = {
  celwork: 2,
  images: { fox: "images/fox.png" },
  sprites,
  skeleton: {
    bones,
    slots,
    skins: Object.entries(skins).map(([name, attachments]) => ({ name, attachments })),
    constraints,
  },
  clips,
  machines: { fox: graph },
};

// The parts of a character, from image files or from the layers of a Photoshop document.
import type { RgbaImage } from "celwork";
import type { SlotSpec } from "celwork/skeleton";
import { load } from "celwork/web";
import { attachmentsIn } from "../setup/parts.js";
import { readImage } from "../state/add-images.js";
import { stemOf } from "../state/origin.js";
import type { Point } from "../viewport/camera.js";
import { IMAGE, isClutter, PSD } from "./chosen-files.js";

export interface LoosePicture {
  readonly name: string;
  readonly image: RgbaImage;
  /** The name of its file, once it is saved. */
  readonly src: string;
  readonly filter?: "linear" | "nearest";
  /** For one that was cut from a canvas: the size of that, and the place of its centre there. */
  readonly canvas?: Point;
  readonly centre?: Point;
  /** How a layer is drawn. */
  readonly slot?: Partial<SlotSpec>;
}

export type ArrangedPicture = LoosePicture & { readonly centre: Point };

/** Pictures of one size share a canvas if one of them fills less of it than this. */
const LOOSE_SHARE = 0.75;
const GAP = 12;

export function arePictures(files: readonly File[]): boolean {
  const wanted = files.filter((file) => !isClutter(file));
  return wanted.length > 0 && wanted.every(({ name }) => IMAGE.test(name) || PSD.test(name));
}

export async function readPictures(
  files: readonly File[],
): Promise<{ pictures: LoosePicture[]; warnings: string[] }> {
  const [pictures, warnings]: [LoosePicture[], string[]] = [[], []];
  const wanted = files.filter((file) => !isClutter(file));
  for (const file of wanted.sort((one, other) =>
    one.name.localeCompare(other.name, "en", { numeric: true }),
  )) {
    if (PSD.test(file.name)) {
      pictures.push(...(await readLayers(file, warnings)));
    } else {
      const image = await readImage(file);
      pictures.push({ name: stemOf(file.name), image, src: file.name, filter: image.filter });
    }
  }
  return { pictures, warnings };
}

async function readLayers(file: File, warnings: string[]): Promise<LoosePicture[]> {
  const data = await load(file);
  const { skeleton, size } = data.checkpoint().spec;
  const held = attachmentsIn(skeleton?.skins);
  warnings.push(...data.warnings);
  return (skeleton?.slots ?? []).flatMap(({ name, attachment, color, blend }) => {
    const spec = held.find(({ slot }) => slot === name)?.spec;
    if (spec?.type !== "picture") {
      return [];
    }
    const sprite = data.sprites.get(spec.sprite ?? "");
    const sheet = data.images.get(sprite.image);
    const image = cropped(sheet, sprite.rect ?? [0, 0, sheet.width, sheet.height]);
    const src = `${stemOf(file.name)} ${name.replace(/[\\/:*?"<>|]/g, " ")}.png`;
    const centre: Point = [spec.x ?? 0, spec.y ?? 0];
    return {
      name,
      image,
      src,
      filter: sheet.filter,
      canvas: size,
      centre,
      slot: { attachment, color, blend },
    };
  });
}

/**
 * Gives each picture a place, bottom first. Those from one canvas keep their places on it. That lies at the
 * origin if it is the file's own `canvas`, and else around `at`. The others are laid out in rows around `at`.
 */
export function arranged(
  pictures: readonly LoosePicture[],
  at: Point,
  canvas?: readonly number[],
): ArrangedPicture[] {
  const placed = pictures.flatMap(({ canvas: own, centre, ...picture }) => {
    if (own === undefined || centre === undefined) {
      return [];
    }
    const [x, y] =
      String(own) === String(canvas) ? [0, 0] : own.map((side, axis) => Math.round(at[axis] - side / 2));
    return { ...picture, canvas: own, centre: [x + centre[0], y + centre[1]] as const };
  });
  return [
    ...placed,
    ...inRows(
      pictures.filter(({ centre }) => centre === undefined),
      at,
    ),
  ];
}

/** Trims the image files if they share a canvas with each other, or with the file. Small ones then lie on top. */
export function cutFromCanvas(
  pictures: readonly LoosePicture[],
  canvas?: readonly number[],
): readonly LoosePicture[] {
  const whole = pictures.filter(({ centre }) => centre === undefined);
  const sizes = new Set(whole.map(({ image }) => String([image.width, image.height])));
  const isOwn = sizes.has(String(canvas));
  if (sizes.size !== 1 || (whole.length < 2 && !isOwn)) {
    return pictures;
  }
  const cut = whole.map(trimmed);
  return isOwn || cut.some((picture) => areaOf(picture) < LOOSE_SHARE * areaOf(whole[0]))
    ? [...pictures.filter(({ centre }) => centre !== undefined), ...inDrawOrder(cut)]
    : pictures;
}

function areaOf({ image }: LoosePicture): number {
  return image.width * image.height;
}

/** Names that all start with a number give the order. */
function inDrawOrder(pictures: readonly LoosePicture[]): readonly LoosePicture[] {
  return pictures.every(({ name }) => /^\d/.test(name))
    ? pictures
    : pictures.toSorted((one, other) => areaOf(other) - areaOf(one));
}

function inRows(pictures: readonly LoosePicture[], [middleX, middleY]: Point): ArrangedPicture[] {
  const area = pictures.reduce((sum, { image }) => sum + (image.width + GAP) * (image.height + GAP), 0);
  const corners = new Map<LoosePicture, Point>();
  let [x, y, right, bottom] = [0, 0, 0, 0];
  for (const picture of pictures.toSorted((one, other) => other.image.height - one.image.height)) {
    const { width, height } = picture.image;
    if (x > 0 && x + width > 1.3 * Math.sqrt(area)) {
      [x, y] = [0, bottom + GAP];
    }
    corners.set(picture, [x, y]);
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
    x += width + GAP;
  }
  const [left, top] = [Math.round(middleX - right / 2), Math.round(middleY - bottom / 2)];
  return inDrawOrder(pictures).map((picture) => {
    const [across, down] = corners.get(picture) ?? [0, 0];
    return {
      ...picture,
      centre: [left + across + picture.image.width / 2, top + down + picture.image.height / 2],
    };
  });
}

function trimmed(picture: LoosePicture): LoosePicture {
  const { width, height, data } = picture.image;
  let [left, top, right, bottom] = [width - 1, height - 1, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x) + 3] > 0) {
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x);
        bottom = y;
      }
    }
  }
  const image = cropped(picture.image, [
    left,
    top,
    Math.max(right - left, 0) + 1,
    Math.max(bottom - top, 0) + 1,
  ]);
  const centre: Point = [left + image.width / 2, top + image.height / 2];
  // Saving must not take it for the file that it was cut from.
  return { ...picture, image, src: `${picture.name}-trimmed.png`, canvas: [width, height], centre };
}

function cropped(
  { width: stride, data: pixels }: RgbaImage,
  [left, top, width, height]: readonly number[],
): RgbaImage {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) {
    const start = 4 * ((top + y) * stride + left);
    data.set(pixels.subarray(start, start + 4 * width), 4 * y * width);
  }
  return { width, height, data };
}

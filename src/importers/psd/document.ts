// All that goes through ag-psd.
import * as agPsd from "ag-psd";
import { CelworkError, grouped, messageOf } from "../../base/errors.js";
import { checkPixelLimit, LIMITS } from "../../base/limits.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { quote } from "../../base/suggest.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";

export type { Layer, LayerMaskData, Psd } from "ag-psd";

const HEADER_BYTES = 26;
const UNREAD_MODES = new Map([
  [7, "multichannel"],
  [8, "duotone"],
  [9, "Lab"],
]);
/** For what is decoded along with the list of layers, such as patterns. */
const MOST_OTHER_BYTES = 2 ** 27;
/** Layers and masks are held along with the sheets that they are packed on. */
const MOST_PIXELS = LIMITS.totalPixels / 2;
/** No compression that the format has can do better. */
const MOST_PIXELS_A_BYTE = 1100;

interface Edges {
  readonly left?: number;
  readonly top?: number;
  readonly right?: number;
  readonly bottom?: number;
}

export function areaOf({ left = 0, top = 0, right = 0, bottom = 0 }: Edges) {
  return { x: left, y: top, width: Math.max(right - left, 0), height: Math.max(bottom - top, 0) };
}

/** Reads the layers, and checks their sizes. No pixels are decoded yet. */
export function openDocument(bytes: Uint8Array): agPsd.Psd {
  if (bytes.length >= HEADER_BYTES) {
    const header = new DataView(bytes.buffer, bytes.byteOffset);
    const mode = UNREAD_MODES.get(header.getUint16(24));
    if (mode !== undefined) {
      const reason = `this Photoshop document is in ${mode} colour; convert it with Image > Mode > RGB Color`;
      throw new CelworkError("unsupported-format", reason);
    }
    checkPixelLimit("the document", header.getUint32(18), header.getUint32(14));
  }
  needNoCanvas();
  const skips = { skipThumbnail: true, skipLinkedFilesData: true };
  const options = { ...skips, useRawData: true, useImageData: true, totalMemoryLimit: MOST_OTHER_BYTES };
  const psd = guarded(() => agPsd.readPsd(bytes, options));
  const totals = { layers: 0, pixels: hasLayers(psd) ? 0 : psd.width * psd.height };
  measure(psd.children ?? [], 0, totals);
  if (totals.layers > SKELETON_LIMITS.slots || totals.pixels > MOST_PIXELS) {
    const limits = `${grouped(SKELETON_LIMITS.slots)} layers and ${grouped(MOST_PIXELS)} pixels in them and their masks`;
    throw new CelworkError(
      "limit-exceeded",
      `a Photoshop document may have at most ${limits}; merge or crop layers`,
    );
  }
  if (totals.pixels > MOST_PIXELS_A_BYTE * bytes.length || psd.width * psd.height === 0) {
    throw damaged("its pixels are missing");
  }
  return psd;
}

/** Without any, it has only the composite picture. */
export function hasLayers({ children = [] }: agPsd.Psd): boolean {
  return children.length > 1 || children.some((layer) => layer.children || areaOf(layer).width > 0);
}

function measure(
  layers: readonly agPsd.Layer[],
  depth: number,
  totals: { layers: number; pixels: number },
): void {
  if (depth > LIMITS.depth) {
    throw new CelworkError("limit-exceeded", `groups may be nested at most ${LIMITS.depth} deep`);
  }
  for (const layer of layers) {
    for (const { x, y, width, height } of [layer, layer.mask ?? {}, layer.realMask ?? {}].map(areaOf)) {
      checkPixelLimit(`the layer ${quote(layer.name ?? "")}`, width, height);
      if (width * height > 0 && Math.max(Math.abs(x), Math.abs(y)) > LIMITS.magnitude / 2) {
        throw damaged(`the layer ${quote(layer.name ?? "")} lies at ${x}, ${y}`);
      }
      totals.pixels += width * height;
    }
    totals.layers++;
    if (layer.children) measure(layer.children, depth + 1, totals);
  }
}

export const decodeComposite = (psd: agPsd.Psd) => decode(() => agPsd.getCompositeImageData(psd), true);
export const decodeLayer = (layer: agPsd.Layer) => decode(() => agPsd.getLayerImageData(layer), true);
export const decodeMask = (layer: agPsd.Layer, mask: agPsd.LayerMaskData) =>
  decode(
    () => (mask === layer.mask ? agPsd.getLayerMaskImageData : agPsd.getLayerRealMaskImageData)(layer),
    false,
  );

/** Channels of 16 bits are rounded to 8. Those of 32 are linear light, where they are colours. */
function decode(read: () => agPsd.PixelData | undefined, isColor: boolean): RgbaImage | undefined {
  const image = guarded(read);
  if (image === undefined) {
    return undefined;
  }
  const { width, height, data: deep } = image;
  if (deep instanceof Uint8ClampedArray) {
    return { width, height, data: deep as RgbaImage["data"] };
  }
  const data = new Uint8ClampedArray(deep.length);
  const isLinear = isColor && deep instanceof Float32Array;
  const full = deep instanceof Float32Array ? 1 : 256 ** deep.BYTES_PER_ELEMENT - 1;
  for (let at = 0; at < data.length; at++) {
    const value = deep[at] / full;
    const isEncoded = !isLinear || at % 4 === 3;
    data[at] =
      255 * (isEncoded ? value : value < 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055);
  }
  return { width, height, data };
}

/** ag-psd asks a canvas for the arrays that it decodes into. Where neither the platform nor the app gave it one, it gets plain arrays. */
function needNoCanvas(): void {
  const rawData = { colorMode: 3, bitsPerChannel: 8, channels: [], large: false };
  try {
    agPsd.getLayerImageData({ right: 1, bottom: 1, rawData });
  } catch (error) {
    const refuse = (): never => {
      throw error;
    };
    const plain = (width: number, height: number) => ({
      width,
      height,
      data: new Uint8ClampedArray(4 * width * height),
    });
    agPsd.initializeCanvas(refuse, plain as never);
  }
}

function guarded<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    // The engine's own errors say nothing about the file.
    throw damaged(
      error instanceof TypeError || error instanceof RangeError
        ? "a part is cut off or garbled"
        : messageOf(error),
    );
  }
}

function damaged(what: string): CelworkError {
  return new CelworkError(
    "malformed-file",
    `this Photoshop document cannot be read (${what.slice(0, 200)}); save it again`,
  );
}

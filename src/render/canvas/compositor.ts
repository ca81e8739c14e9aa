import { type PackedColor, RGB_MASK } from "../../base/color.js";
import type { Box, DirtyRects } from "../../draw/dirty-rects.js";
import type { DrawList } from "../../draw/draw-list.js";
import { type Footprint, makeFootprint, NUDGE } from "../../draw/footprint.js";
import type { Picture } from "../../draw/picture.js";
import { darkAt } from "../../draw/shaped-items.js";
import type { drawCutOut } from "./cut-outs.js";
import { type Tile, TileCache } from "./tile-cache.js";

/** 128 MB and 16 MB. */
const PLAIN_PIXELS = 2 ** 25;
const TINTED_PIXELS = 2 ** 22;
/** In pixels. A browser rounds a turned edge in its own way, which may put it just outside the footprint. */
const MARGIN = 1;

function widen({ left, top, right, bottom }: Box, margin: number): Box {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

export function fillStyleOf(color: PackedColor): string {
  const [red, green, blue, alpha] = [0, 8, 16, 24].map((shift) => (color >>> shift) & 255);
  return `rgb(${red} ${green} ${blue}/${alpha / 255})`;
}

/** It is there once some data has shapes. */
export const painting: { drawCutOut?: typeof drawCutOut } = {};

/** Paints parts of a draw list on a 2D context. */
export class CanvasCompositor {
  /** For layers with `normal` or `copy`. */
  normalOperation: GlobalCompositeOperation = "source-over";
  private readonly plain: TileCache;
  /** Apart, so that a tint which changes each frame cannot push out the rest. */
  private readonly tinted: TileCache;
  /** The picture whose blend and filter the context has, and its opacity. Setting them is slow. */
  private style: Picture | undefined;
  private opacity = 255;

  constructor(private readonly context: CanvasRenderingContext2D) {
    const settings = { willReadFrequently: context.getContextAttributes?.().willReadFrequently };
    this.plain = new TileCache(PLAIN_PIXELS, settings);
    this.tinted = new TileCache(TINTED_PIXELS, settings);
  }

  /** With no background, it paints over what the canvas holds. */
  paint(list: DrawList, dirty: DirtyRects, background: PackedColor | undefined): void {
    const { context } = this;
    const footprint = makeFootprint();
    this.plain.frame++;
    this.tinted.frame++;
    const touching: { index: number; box: Box }[] = [];
    for (let index = 0; index < list.count; index++) {
      // Its own margin, and the damage's.
      const box = footprint.measure(list, index) && widen(footprint, 2 * MARGIN);
      if (box && dirty.touches(box)) {
        touching.push({ index, box });
      }
    }
    // One rectangle at a time: a clip of any other shape needs a mask.
    for (const damaged of dirty.boxes) {
      const area = widen(damaged, MARGIN);
      const rect = [area.left, area.top, area.right - area.left, area.bottom - area.top] as const;
      context.save();
      try {
        context.beginPath();
        context.rect(...rect);
        context.clip();
        if (background !== undefined) {
          context.fillStyle = fillStyleOf(background);
          context.clearRect(...rect);
          context.fillRect(...rect);
        }
        for (const { index, box } of touching) {
          const isAcross = box.left < damaged.right && box.right > damaged.left;
          if (isAcross && box.top < damaged.bottom && box.bottom > damaged.top) {
            this.drawItem(list, index, footprint, area);
          }
        }
      } finally {
        context.restore();
        this.style = undefined;
        this.opacity = 255;
      }
    }
  }

  dispose(): void {
    this.plain.dispose();
    this.tinted.dispose();
  }

  private drawItem(list: DrawList, index: number, footprint: Footprint, area: Box): void {
    const { context } = this;
    const color = list.colorAt(index);
    const tint = color & RGB_MASK;
    footprint.measure(list, index);
    const dark = darkAt(list, index);
    const tile = (tint === RGB_MASK && dark === 0 ? this.plain : this.tinted).obtain(
      footprint.picture,
      tint,
      dark,
    );
    this.setStyle(footprint.picture, color >>> 24);
    if (!painting.drawCutOut?.(context, footprint, tile, area, drawQuad)) {
      drawQuad(context, footprint, tile);
    }
  }

  private setStyle(picture: Picture, opacity: number): void {
    const { context, style } = this;
    const { blend, smooth } = picture;
    if (blend !== style?.blend) {
      context.globalCompositeOperation =
        blend === "normal" || blend === "copy" ? this.normalOperation : blend === "add" ? "lighter" : blend;
    }
    if (smooth !== style?.smooth) {
      context.imageSmoothingEnabled = smooth;
    }
    if (opacity !== this.opacity) {
      context.globalAlpha = opacity / 255;
    }
    this.style = picture;
    this.opacity = opacity;
  }
}

function drawQuad(context: CanvasRenderingContext2D, footprint: Footprint, { bitmap, box }: Tile): void {
  const { a, b, c, d, picture } = footprint;
  const nudge = footprint.upright && !picture.smooth ? NUDGE : 0;
  const e = footprint.e - nudge;
  const f = footprint.f - nudge;

  // The part of the picture to draw. A smooth, turned one leaves its border out, to have its own edge antialiased.
  const border = picture.smooth && !footprint.upright ? 0 : 1;
  let left = box.left - border;
  let top = box.top - border;
  let right = Math.min(box.right, footprint.width) + border;
  let bottom = Math.min(box.bottom, footprint.height) + border;
  if (footprint.upright) {
    // Cut to the footprint's whole pixels, which leaves no edge to antialias.
    const u = b === 0 ? (footprint.left - e) / a : (footprint.top - f) / b;
    const v = b === 0 ? (footprint.top - f) / d : (footprint.left - e) / c;
    const otherU = b === 0 ? (footprint.right - e) / a : (footprint.bottom - f) / b;
    const otherV = b === 0 ? (footprint.bottom - f) / d : (footprint.right - e) / c;
    left = Math.max(left, Math.min(u, otherU));
    top = Math.max(top, Math.min(v, otherV));
    right = Math.min(right, Math.max(u, otherU));
    bottom = Math.min(bottom, Math.max(v, otherV));
  }
  const width = right - left;
  const height = bottom - top;
  if (width > 0 && height > 0) {
    const [x, y] = [left - box.left + 1, top - box.top + 1];
    context.setTransform(a, b, c, d, e, f);
    context.drawImage(bitmap, x, y, width, height, left, top, width, height);
  }
}

import { signal } from "@preact/signals";

/** Undefined stands for the checkerboard. */
export const BACKGROUNDS: Readonly<Record<string, string | undefined>> = {
  Checker: undefined,
  Black: "#000000",
  Grey: "#7b7f88",
  White: "#ffffff",
  Grass: "#5d8a50",
};

export const USUAL_GRID = 16;

export class ViewSettings {
  readonly background = signal("Checker");
  readonly onionSkin = signal(false);
  readonly handles = signal(true);
  readonly snap = signal(true);
  readonly snapsToPixels = signal(true);
  readonly snapsToGuides = signal(true);
  /** Whether the grid is drawn, and snapped to. */
  readonly grid = signal(false);
  /** In pixels of clip space. */
  readonly gridSize = signal(USUAL_GRID);
  /** Whether playing runs on into the clip's `next`. */
  readonly playsNext = signal(false);
  readonly damage = signal(false);
  readonly bounds = signal(false);
  readonly hitTest = signal(false);
}

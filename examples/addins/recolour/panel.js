import { hexOf, parseColour } from "./colours.js";
import { countColours, imagesOf, recolour } from "./pixels.js";

/** @import { AddinHost } from "celwork/addin" */
/** @import { AnimationData } from "./pixels.js" */
/** @typedef {WeakMap<Uint8ClampedArray, Map<number, number>>} Counts */

const MOST_COLOURS = 12;

/**
 * Shows the most used colours, each as an input that replaces it. It has no classes, and takes the page's style.
 * @param {HTMLElement} element
 * @param {AddinHost} host
 * @returns {() => void} Stops following the data
 */
export function mountPalette(element, host) {
  const note = document.createElement("p");
  // The rows are kept, so that the one in use still has the focus after its edit.
  const rows = Array.from({ length: MOST_COLOURS }, () => makeRow(host));
  element.append(note, ...rows.map((row) => row.element));

  /** @type {Counts} */
  const counted = new WeakMap();
  /** @param {AnimationData | undefined} data */
  const show = (data) => {
    const colours = data === undefined ? [] : rankColours(data, counted);
    const total = colours.reduce((sum, [, count]) => sum + count, 0);
    note.textContent =
      data === undefined ? "Open an animation to see its colours." : describe(colours.length);
    for (const [index, row] of rows.entries()) {
      row.element.hidden = index >= colours.length;
      if (index < colours.length) {
        row.show(colours[index][0], colours[index][1] / total);
      }
    }
  };
  show(host.data);
  return host.onData(show);
}

/** @param {number} count */
function describe(count) {
  if (count === 0) {
    return "This animation shows no colours.";
  }
  const which =
    count > MOST_COLOURS ? `The ${MOST_COLOURS} most used of ${count.toLocaleString("en")}. ` : "";
  return `${which}Pick a colour to replace it everywhere.`;
}

/** @param {AddinHost} host */
function makeRow(host) {
  const input = Object.assign(document.createElement("input"), { type: "color" });
  const text = document.createTextNode("");
  const label = document.createElement("label");
  const element = document.createElement("div");
  label.append(input, text);
  element.append(label);

  let shown = 0;
  // Not "input", which would make a step to undo of every colour that a drag passes.
  input.addEventListener("change", () => {
    const [from, to] = [shown, parseColour(input.value)];
    host.edit(`Recolour ${hexOf(from)} to ${hexOf(to)}`, (data) => {
      recolour(data, (colour) => (colour === from ? to : undefined));
    });
  });
  return {
    element,
    /**
     * @param {number} colour
     * @param {number} share Of the pixels that show, 0..1
     */
    show(colour, share) {
      shown = colour;
      input.value = hexOf(colour);
      text.data = ` ${hexOf(colour)}, ${share < 0.01 ? "under 1" : Math.round(share * 100)}%`;
    },
  };
}

/**
 * Colours with their numbers of pixels, the most used first.
 * @param {AnimationData} data
 * @param {Counts} counted An image's pixels never change, so each is counted once however many edits follow
 */
function rankColours(data, counted) {
  /** @type {Map<number, number>} */
  const totals = new Map();
  for (const { image, key } of imagesOf(data)) {
    const counts = counted.get(image.data) ?? countColours(image.data);
    counted.set(image.data, counts);
    for (const [colour, count] of counts) {
      if (colour !== key) {
        totals.set(colour, (totals.get(colour) ?? 0) + count);
      }
    }
  }
  return [...totals].sort((first, second) => second[1] - first[1]);
}

import { claim, escapeName } from "./names.js";
import { GAP } from "./sheet.js";

/** @import { Cell, Strip } from "./sheet.js" */
/** @typedef {Cell & { duration: number }} Step */

/**
 * @param {readonly Strip[]} strips
 * @param {{ classes: readonly string[], sheet: string, isPixelArt: boolean }} page `classes` has one for each strip
 */
export function writeStylesheet(strips, { classes, sheet, isPixelArt }) {
  const all = classes.map((name) => `.${escapeName(name)}`).join(",\n");
  const shared = [
    "display: inline-block;",
    `background: url("${encodeURIComponent(sheet)}") no-repeat;`,
    ...(isPixelArt ? ["image-rendering: pixelated;"] : []),
  ];
  const animationNames = new Set(classes);
  const blocks = [
    block(all, shared),
    ...strips.flatMap((strip, index) => rulesOf(strip, classes[index], animationNames)),
    block("@media (prefers-reduced-motion: reduce)", [block(all, ["animation: none;"])]),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/**
 * A clip's class and its keyframes. The class has the resting picture, which shows once the animation is over.
 * @param {Strip} strip
 * @param {string} name
 * @param {Set<string>} animationNames Those that are taken
 */
function rulesOf({ film, cells, rest }, name, animationNames) {
  const steps = cells.map((cell, index) => ({ ...cell, duration: film.frames[index].duration }));
  const loop = film.loops ? steps.slice(film.loopStart) : [];
  const once = steps.slice(0, steps.length - loop.length);
  const isStill = steps.every((step) => step.image === rest.image);

  const animations = [];
  const keyframes = [];
  if (once.length > 0 && !isStill) {
    const id = escapeName(loop.length > 0 ? claim(`${name}-opening`, animationNames) : name);
    animations.push(`${id} ${tidy(lengthOf(once))}ms ${timingOf(once)}`);
    keyframes.push(keyframesOf(id, once));
  }
  if (loop.length > 0 && !isStill) {
    const id = escapeName(name);
    const delay = once.length > 0 ? ` ${tidy(lengthOf(once))}ms` : "";
    animations.push(`${id} ${tidy(lengthOf(loop))}ms ${timingOf(loop)}${delay} infinite`);
    keyframes.push(keyframesOf(id, loop));
  }
  const rule = block(`.${escapeName(name)}`, [
    `--anchor-x: ${tidy(film.anchor[0])}px;`,
    `--anchor-y: ${tidy(film.anchor[1])}px;`,
    `width: ${film.width}px;`,
    `height: ${film.height}px;`,
    positionOf(rest),
    ...(isStill ? [] : [`animation: ${animations.join(", ")};`]),
  ]);
  return [rule, ...keyframes];
}

/**
 * Frames of one length in one row are a single slide in equal steps. Any others need a keyframe each.
 * @param {readonly Step[]} steps
 */
function isEvenRow(steps) {
  return steps.every(({ y, duration }) => y === steps[0].y && tidy(duration) === tidy(steps[0].duration));
}

/** @param {readonly Step[]} steps */
function timingOf(steps) {
  return `steps(${isEvenRow(steps) ? steps.length : 1})`;
}

/**
 * @param {string} id Escaped
 * @param {readonly Step[]} steps
 */
function keyframesOf(id, steps) {
  const [first, last] = [steps[0], steps[steps.length - 1]];
  if (isEvenRow(steps)) {
    const end = { x: last.x + last.image.width + GAP, y: last.y };
    return block(`@keyframes ${id}`, [`from { ${positionOf(first)} }`, `to { ${positionOf(end)} }`]);
  }
  const length = lengthOf(steps);
  let time = 0;
  const lines = steps.map((step) => {
    // Rounded down, so that a frame is there at the very time that it is due.
    const percent = Math.floor((time / length) * 1e8) / 1e6;
    time += step.duration;
    return `${percent}% { ${positionOf(step)} }`;
  });
  return block(`@keyframes ${id}`, lines);
}

/** @param {readonly Step[]} steps */
function lengthOf(steps) {
  return steps.reduce((sum, step) => sum + step.duration, 0);
}

/** @param {{ x: number, y: number }} cell */
function positionOf({ x, y }) {
  return `background-position: ${-x}px ${-y}px;`;
}

/** @param {number} value */
function tidy(value) {
  return Number(value.toFixed(4));
}

/**
 * @param {string} head
 * @param {readonly string[]} lines
 */
function block(head, lines) {
  return `${head} {\n${lines.join("\n").replace(/^/gm, "  ")}\n}`;
}

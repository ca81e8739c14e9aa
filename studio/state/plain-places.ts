import type { AnimationSpec } from "celwork";
import { capitalised } from "./words.js";

/** A path in the data, such as `clips[0].layers[2].fade`, and one step of it. */
const PATH = /\b(?:clips|skeleton|machines|images|sprites|nested)(?:\[(?:\d+|"[^"]*")\]|\.[\w-]+)+(?=: |$)/g;
const STEP = /\[(\d+)\]|\["([^"]*)"\]|([\w-]+)/g;
const ITEMS: Readonly<Record<string, string>> = {
  clips: "clip",
  layers: "layer",
  frames: "frame",
  events: "event",
  bones: "bone",
  slots: "slot",
  skins: "skin",
  constraints: "constraint",
  machines: "graph",
  states: "state",
  transitions: "transition",
  parameters: "parameter",
  images: "image",
  sprites: "sprite",
  attachments: "attachments of",
  points: "point",
};
const UNSAID = ["skeleton", "timeline"];

/** Words each path in a message as the studio shows that part: `Clip “walk”, layer “sword”, fade`. */
export function withPlainPlaces(message: string, spec: Readonly<AnimationSpec> | undefined): string {
  return message.replace(PATH, (path) => {
    const steps = [...path.matchAll(STEP)].map(([, index, quoted, word]) =>
      index === undefined ? (quoted ?? word) : Number(index),
    );
    const words: string[] = [];
    let part: unknown = spec;
    for (let at = 0; at < steps.length; at++) {
      const [step, next] = [steps[at], steps[at + 1]];
      part = Object(part)[step];
      if (next !== undefined && Object.hasOwn(ITEMS, step)) {
        part = Object(part)[next];
        const name = typeof next === "string" ? next : Object(part).name;
        words.push(`${ITEMS[step]} ${name === undefined ? next : `“${name}”`}`);
        at++;
      } else if (typeof step === "string" && !UNSAID.includes(step)) {
        words.push(step.replace(/[A-Z]/g, " $&").toLowerCase());
      }
    }
    return capitalised(words.join(", "));
  });
}

const OPTIONS: readonly (readonly [code: RegExp, words: string])[] = [
  [/^fps(?= must)|--fps/g, "the frame rate"],
  [/^the maximum size(?= must)|^maxSize(?= must)/g, "the largest page"],
  [/^at(?= must)/g, "the time"],
  [/--clip/g, "the list of clips"],
  [/--scale/g, "the scale"],
  [/state machines \("machines"\)/g, "state graphs"],
  [/^"(sprite|image)s" has no entry/, "there is no $1"],
];

/** Calls options and fields what the studio does. */
export function withPlainOptions(message: string): string {
  return OPTIONS.reduce((text, [code, words]) => text.replace(code, words), message);
}

// Says in words how two animations differ. Neither the order of events nor the path of an image counts.
import type { Bitmap } from "../../image/bitmap.js";
import { inLongForm } from "../../model/image-spec.js";
import type { ResolvedAnimation } from "../../model/resolve-animation.js";
import type { AnimationSpec, ClipSpec, LayerSpec } from "../../model/spec.js";
import { haveSameKeys } from "./match.js";
import { areSameFrames, differingFields, isSame, memberOf, pictureKeyOf } from "./values.js";
import { eventsNotIn, eventsOf } from "./write-events.js";

const TOP_FIELDS = {
  anchor: "the anchor",
  size: "the canvas",
  tick: "the tick",
  extensions: "the add-ins' values",
  skeleton: "the skeleton",
  nested: "the nested skeletons",
};
const CLIP_FIELDS = {
  next: "the next clip",
  heading: "the heading",
  aliases: "the aliases",
  duration: "the length",
  extensions: "the add-ins' values",
};

export const quoted = (name: unknown): string => `“${name}”`;

/** Clear pixels count as equal, whatever their colour. */
export function haveSamePixels(first: Bitmap | undefined, second: Bitmap | undefined): boolean {
  if (first === second || first?.width !== second?.width || first?.height !== second?.height) {
    return first === second;
  }
  const others = (second as Bitmap).pixels;
  return (first as Bitmap).pixels.every(
    (color, at) => color === others[at] || (color | others[at]) >>> 24 === 0,
  );
}

function wordsFor(first: object, second: object, words: Readonly<Record<string, string>>): string[] {
  return differingFields(first, second, Object.keys(words)).map((field) => words[field]);
}

export function differencesOfClip(first: ClipSpec, second: ClipSpec): string[] {
  if (first === second) {
    return [];
  }
  const [events, others] = [eventsOf(first), eventsOf(second)];
  const isSameLayer = (layer: LayerSpec, at: number): boolean =>
    differingFields({ ...layer, frames: 0 }, { ...second.layers[at], frames: 0 }).length === 0 &&
    areSameFrames(layer.frames, second.layers[at].frames);
  const parts = {
    "the keys": haveSameKeys(first, second) && first.timeline?.repeat === second.timeline?.repeat,
    "the events": events.length === others.length && eventsNotIn(events, others).length === 0,
    "the layers": first.layers.length === second.layers.length && first.layers.every(isSameLayer),
  };
  return [
    ...wordsFor(first, second, CLIP_FIELDS),
    ...Object.entries(parts).flatMap(([words, isEqual]) => (isEqual ? [] : words)),
  ];
}

/** Each is a noun, such as "the pixels of the image “sheet”". */
export function differencesOf(
  shown: ResolvedAnimation,
  wanted: Pick<ResolvedAnimation, "spec" | "bitmaps">,
): string[] {
  const [first, second] = [shown.spec, wanted.spec];
  const inTable = (
    table: "images" | "sprites" | "machines",
    noun: string,
    differ: (one: never, other: never) => boolean,
  ): string[] =>
    Object.keys({ ...first[table], ...second[table] })
      .filter((name) => differ(memberOf(first[table], name) as never, memberOf(second[table], name) as never))
      .map((name) => `the ${noun} ${quoted(name)}`);
  const settingsOf = (image?: string) => image && { ...inLongForm(image), src: "" };
  const repainted = [...wanted.bitmaps].filter(
    ([name, bitmap]) => shown.bitmaps.has(name) && !haveSamePixels(shown.bitmaps.get(name), bitmap),
  );
  const byName = new Map(first.clips.map((clip) => [clip.name, clip]));
  const namesIn = ({ clips }: AnimationSpec): string[] => clips.map(({ name }) => name);
  return [
    ...wordsFor(first, second, TOP_FIELDS),
    ...repainted.map(([name]) => `the pixels of the image ${quoted(name)}`),
    ...inTable("images", "image", (one, other) => !isSame(settingsOf(one), settingsOf(other))),
    ...inTable("sprites", "sprite", (one, other) => !isSame(one, other)),
    ...inTable("machines", "state graph", (one, other) => !isSame(one, other)),
    ...(isSame(namesIn(first), namesIn(second)) ? [] : ["the list of clips"]),
    ...second.clips.flatMap((clip) =>
      differencesOfClip(byName.get(clip.name) ?? clip, clip).map(
        (words) => `${words} of ${quoted(clip.name)}`,
      ),
    ),
  ];
}

/** An atlas is packed anew each time, so a rectangle that is cut from one by hand would soon show something else. */
export function cutsFromAtlas(art: AnimationSpec, shown: AnimationSpec, wanted: AnimationSpec): string[] {
  const pages = new Set(Object.values(art.sprites ?? {}).map(({ image }) => image));
  const cutsIn = ({ clips, sprites = {} }: AnimationSpec) =>
    [
      ...Object.entries(sprites).map(([sprite, { image, rect }]) => ({ image, rect, sprite })),
      ...clips.flatMap(({ layers }) => layers.flatMap(({ frames }) => frames)),
    ].filter(({ image = "", rect }) => rect !== undefined && pages.has(image));
  const known = new Set([art, shown].flatMap(cutsIn).map(pictureKeyOf));
  const images = new Set(cutsIn(wanted).flatMap((cut) => (known.has(pictureKeyOf(cut)) ? [] : [cut.image])));
  return [...images].map((image) => `a rectangle that is cut from the packed image ${quoted(image)}`);
}

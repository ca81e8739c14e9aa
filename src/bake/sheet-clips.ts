import type { FlatClip } from "../export/flatten/flat-animation.js";
import type { LayeredClip } from "../export/pack/copy-layers.js";
import { asLayered } from "../export/pack/write-celwork.js";
import { UniqueNames } from "../loader/unique-names.js";
import { HIDDEN_LAYER } from "../model/hidden-layer.js";
import type { ClipPlan } from "./plan/clip-plans.js";
import { BODY_LAYER } from "./plan/equipment.js";
import type { SheetLayer } from "./sheet-layers.js";

/** One of the model's clips, from one heading. */
export interface SheetClip extends Omit<FlatClip, "frames"> {
  readonly layers: readonly SheetLayer[];
}

/** A clip for each plan and heading. `layers` is indexed by plan, then heading. */
export function sheetClips(
  plans: readonly ClipPlan[],
  headings: readonly number[],
  layers: readonly (readonly (readonly SheetLayer[])[])[],
): SheetClip[] {
  const aliases = plans.map(({ name }) => name);
  const names = new UniqueNames(aliases);
  for (const alias of aliases) {
    names.take(alias);
  }
  return plans.flatMap(({ name, loops, events, duration }, number) => {
    const isDefault = number === 0 && !aliases.includes("default");
    // A clip's events are due once, so a loop that has any starts itself again.
    const restarts = loops && events.length > 0;
    return headings.map((heading, direction): SheetClip => {
      const ownName = names.take(`${name}_${Number(heading.toFixed(2))}`);
      return {
        name: ownName,
        aliases: isDefault ? [name, "default"] : [name],
        heading,
        events: events.length > 0 ? events.map((event) => ({ ...event })) : undefined,
        next: restarts ? ownName : undefined,
        repeat: loops && !restarts ? undefined : 1,
        isStill: duration === 0 && events.length === 0,
        layers: layers[number][direction],
      };
    });
  });
}

/** For Celwork's own format. A lone layer has no name. */
export function layeredClip({ layers, ...clip }: SheetClip): LayeredClip {
  const copies = layers.map(({ frames }) => asLayered({ ...clip, frames }));
  const named = layers.map(({ name, parent, isHidden }, index) => ({
    name,
    parent,
    ...copies[index].layers[0],
    ...(isHidden ? HIDDEN_LAYER : {}),
  }));
  return layers.length > 1 ? { ...copies[0], layers: named } : copies[0];
}

/** For a format without layers: the body keeps the clip's name, and each other layer is a clip, `walk_45_sword`. */
export function flatClips(clips: readonly SheetClip[]): FlatClip[] {
  const names = new UniqueNames();
  for (const name of new Set(clips.flatMap(({ name, aliases = [] }) => [name, ...aliases]))) {
    names.take(name);
  }
  const aliases = new Map<string, string>();
  const aliasFor = (wanted: string): string =>
    aliases.get(wanted) ?? (aliases.set(wanted, names.take(wanted)).get(wanted) as string);
  const bodies = clips.flatMap(({ layers, ...clip }) =>
    layers.filter(({ name }) => name === BODY_LAYER).map(({ frames }) => ({ ...clip, frames })),
  );
  const others = clips.flatMap(({ layers, events, ...clip }) =>
    layers
      .filter(({ name }) => name !== BODY_LAYER)
      .map(({ name: layer, frames }): FlatClip => {
        const name = names.take(`${clip.name}_${layer}`);
        return {
          ...clip,
          name,
          aliases: [aliasFor(`${clip.aliases?.[0]}_${layer}`)],
          next: clip.next && name,
          frames,
        };
      }),
  );
  return [...bodies, ...others];
}

import type { Blend } from "../../base/color.js";
import { groupBy } from "../../base/group-by.js";
import { quote } from "../../base/suggest.js";
import { UniqueNames } from "../../loader/unique-names.js";
import type { Scope } from "../../model/scope.js";
import type { AttachmentSpec, SkinSpec, SlotSpec } from "../../model/skeleton-spec.js";
import type { Holders } from "./actions.js";
import { hexOf, readColor } from "./colors.js";
import { byName, type Context, lookUp, refuseAt, without } from "./context.js";
import { type PlacedDisplay, readDisplay, sourceOf } from "./read-display.js";
import type { Armature } from "./schema.js";

const DEFAULT = "default";
const BLENDS: readonly Blend[] = ["normal", "add", "multiply", "screen"];

/** An armature's slots and skins. DragonBones picks a display by its index, which here stands for one name in all skins. */
export class Slots implements Holders {
  readonly list: SlotSpec[];
  readonly specs: ReadonlyMap<string, SlotSpec>;
  readonly skins: SkinSpec[];
  readonly onBone: ReadonlyMap<string, readonly string[]>;
  readonly armatures = new Map<string, Set<Armature>>();
  /** By slot, and then by index. */
  private readonly names = new Map<string, (string | undefined)[]>();
  /** By the names that the file gives to the skin, the slot and the display, and also without the slot. */
  private readonly displays = new Map<string, PlacedDisplay>();
  /** The slots and names that any skin fills. */
  private readonly shown = new Set<string>();

  constructor(armature: Armature, scope: Scope, context: Context) {
    const skins = armature.skin.map((skin) => ({ ...skin, name: skin.name || DEFAULT }));
    const base = byName(skins, scope.at("skin")).get(DEFAULT) ?? skins[0];
    const given = byName(armature.slot, scope.at("slot"));
    const taken = new Map(armature.slot.map(({ name }) => [name, new UniqueNames()]));
    const placed: PlacedDisplay[] = [];
    for (const skin of skins.toSorted((a, b) => Number(b === base) - Number(a === base))) {
      for (const [{ name: slot, display: list }, place] of scope
        .at("skin", skins.indexOf(skin), "slot")
        .each(skin.slot)) {
        const { displayIndex, actions: slotActions = [] } = lookUp(given, slot, "slot", place.at("name"));
        const names = this.names.get(slot) ?? [];
        this.names.set(slot, names);
        list.forEach((display, index) => {
          names[index] ??= display
            ? taken.get(slot)?.take(display.name || sourceOf(display) || slot)
            : undefined;
          if (display === null) return;
          const actions = display.actions ?? (index === displayIndex ? slotActions : []);
          const name = names[index] as string;
          const entry = {
            display,
            slot,
            name,
            actions,
            place: place.at("display", index),
            skin: skin === base ? DEFAULT : skin.name,
          };
          placed.push(entry);
          for (const key of [
            keyOf(skin.name, slot, display.name),
            keyOf(skin.name, undefined, display.name),
          ]) {
            if (!this.displays.has(key) && display.vertices.length > 0) this.displays.set(key, entry);
          }
        });
      }
    }
    const bySkin = groupBy(placed, ({ skin }) => skin);
    // Without a default skin, the first one is worn in its place, and can still be asked for by its name.
    this.skins = [...new Set([DEFAULT, ...skins.map(({ name }) => name)])].map((name) => ({
      name,
      attachments: this.readAttachments(bySkin.get(name) ?? [], armature, context),
    }));
    this.list = this.readSlots(armature, scope, context);
    this.specs = new Map(this.list.map((spec) => [spec.name, spec]));
    const holders = armature.slot.filter(({ name }) => this.armatures.has(name));
    this.onBone = new Map(
      [...groupBy(holders, ({ parent }) => parent)].map(([bone, on]) => [bone, on.map(({ name }) => name)]),
    );
  }

  /** The name of what a slot shows at an index. One past the end is the last, as in the runtime. */
  attachmentAt(slot: string, index: number): string | null {
    const names = this.names.get(slot) ?? [];
    const name = names[Math.min(index, names.length - 1)];
    return name !== undefined && this.shown.has(keyOf(slot, name)) ? name : null;
  }

  /** A display that has vertices. */
  find(skin: string, slot: string | undefined, name: string): PlacedDisplay | undefined {
    return this.displays.get(keyOf(skin || DEFAULT, slot, name));
  }

  private readAttachments(
    placed: readonly PlacedDisplay[],
    armature: Armature,
    context: Context,
  ): SkinSpec["attachments"] {
    const findShared = ({ display: { skin, share }, slot, place }: PlacedDisplay): PlacedDisplay => {
      const shared = this.find(skin, slot, share) ?? this.find(skin, undefined, share);
      return shared?.display.type === "mesh" && shared.display.share === ""
        ? shared
        : refuseAt(place.at("share"), `the skin ${quote(skin || DEFAULT)} has no mesh ${quote(share)}`);
    };
    const read = (each: PlacedDisplay): [string, AttachmentSpec][] => {
      const spec = readDisplay(each, armature, context, findShared);
      if (spec === undefined) return [];
      this.shown.add(keyOf(each.slot, each.name));
      if (spec.type === "skeleton") {
        const inner = context.armatures.get(spec.skeleton) as Armature;
        this.armatures.set(each.slot, (this.armatures.get(each.slot) ?? new Set<Armature>()).add(inner));
      }
      return [[each.name, spec]];
    };
    const bySlot = [...groupBy(placed, ({ slot }) => slot)];
    return Object.fromEntries(bySlot.map(([slot, list]) => [slot, Object.fromEntries(list.flatMap(read))]));
  }

  private readSlots(armature: Armature, scope: Scope, context: Context): SlotSpec[] {
    const bones = byName(armature.bone, scope.at("bone"));
    return [...scope.at("slot").each(armature.slot)].map(([slot, place]): SlotSpec => {
      const blend = BLENDS.find((each) => each === slot.blendMode);
      if (blend === undefined && slot.blendMode !== "layer") {
        context.warn(place.at("blendMode"), `the blend mode ${quote(slot.blendMode)} is drawn as "normal"`);
      } else if (blend !== "normal" && this.armatures.has(slot.name)) {
        context.warn(
          place.at("blendMode"),
          "a nested armature is drawn with the blend modes of its own slots",
        );
      }
      if (slot.alpha !== 1) context.warn(place.at("alpha"), "a slot's alpha is not played; use its colour");
      if (slot.zIndex !== 0)
        context.warn(place.at("zIndex"), "zIndex is not played; order the slots instead");
      const { red, green, blue, alpha, darkRed, darkGreen, darkBlue } = readColor(
        slot.color,
        place.at("color"),
        context,
      );
      return without<SlotSpec>(
        { color: "#ffffffff", dark: "#000000", blend: "normal" },
        {
          name: slot.name,
          bone: lookUp(bones, slot.parent, "bone", place.at("parent")).name,
          attachment: this.attachmentAt(slot.name, slot.displayIndex) ?? undefined,
          color: hexOf(red, green, blue, alpha),
          dark: hexOf(darkRed, darkGreen, darkBlue),
          blend,
        },
      );
    });
  }
}

const keyOf = (...names: (string | undefined)[]): string => JSON.stringify(names);

import type { BakeSettings } from "celwork/formats";
import type { RigData } from "celwork/rig";
import { freeName } from "../state/free-name.js";
import { unlessEmpty } from "../state/unless-empty.js";
import { type Change, isSameJson } from "./bake-document.js";
import type { Piece } from "./mentions.js";
import { hiddenMeshes, meshesIn, meshGroups, meshKeys } from "./meshes.js";
import { propsIn } from "./sockets.js";

/** A mesh, a prop or a piece of equipment, which may be baked as a layer of its own. */
export interface LayerChoice {
  /** "prop:" and its holder, "mesh:" and its name, or "piece:" and that of a piece which is more than one of those. */
  readonly key: string;
  /** Of the layer. */
  readonly name: string;
  readonly piece: Piece;
  readonly isEquipment: boolean;
}

/** The props, the meshes that are not hidden, and any other equipment. */
export function layerChoicesOf(rig: RigData, settings: BakeSettings): LayerChoice[] {
  const hidden = hiddenMeshes(rig, settings);
  const props = Object.entries(propsIn(settings)).map(([holder, path]): [string, string, Piece] => [
    "prop",
    holder,
    { attach: { [holder]: path } },
  ]);
  const meshes = [...meshGroups(rig)]
    .filter(([, indices]) => !indices.every((index) => hidden.includes(index)))
    .map(([name, indices]): [string, string, Piece] => ["mesh", name, { meshes: meshKeys(rig, indices) }]);
  const contentOf = (piece: Piece): unknown => [meshesIn(rig, piece), piece.attach ?? {}];
  const unlisted = new Map(Object.entries(settings.equipment ?? {}));
  const taken = ["body", "shadow", ...unlisted.keys()];
  const choices = [...props, ...meshes].flatMap(([kind, own, piece]): LayerChoice[] => {
    const key = `${kind}:${own}`;
    const found = [...unlisted].find(([, other]) => isSameJson(contentOf(other), contentOf(piece)));
    if (found !== undefined) {
      unlisted.delete(found[0]);
      return [{ key, name: found[0], piece: found[1], isEquipment: true }];
    }
    const name = freeName(own.replace(/[/#]/g, "_"), taken);
    taken.push(name);
    const isInLargerPiece = kind === "prop" && !Object.hasOwn(settings.attach ?? {}, own);
    return isInLargerPiece ? [] : [{ key, name, piece, isEquipment: false }];
  });
  const others = [...unlisted].map(([name, piece]) => ({
    key: `piece:${name}`,
    name,
    piece,
    isEquipment: true,
  }));
  return [...choices, ...others];
}

/** Makes equipment of a part of the body, or the other way round. */
export function toggleLayer({ name, piece, isEquipment }: LayerChoice): Change {
  return ({ attach = {}, equipment = {}, ...settings }) => {
    const without = <Value>(record: Readonly<Record<string, Value>>, keys: string[]): Record<string, Value> =>
      Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
    return {
      ...settings,
      attach: unlessEmpty(
        isEquipment ? { ...piece.attach, ...attach } : without(attach, Object.keys(piece.attach ?? {})),
      ),
      equipment: unlessEmpty(isEquipment ? without(equipment, [name]) : { ...equipment, [name]: piece }),
    };
  };
}

import type { Command } from "commander";
import type { EquipmentSettings } from "../bake/settings/spec.js";
import { unknownName } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import { collect } from "./values.js";

export interface EquipmentFlags {
  readonly equipment?: readonly string[];
  readonly equipmentOff?: readonly string[];
}

export function withEquipmentOptions(command: Command): Command {
  return command
    .option(
      "--equipment <NAME=PART>",
      "a layer that a game can switch; PART is a node, or SOCKET=MODEL for a prop; repeat for more",
      collect,
    )
    .option(
      "--equipment-off <name>",
      "a piece that is hidden until a game shows it; repeat for more",
      collect,
    );
}

/** A name that comes again adds to its piece. */
export function equipmentOf({ equipment = [] }: EquipmentFlags): Record<string, EquipmentSettings> {
  const pieces = new Map<string, EquipmentSettings>();
  for (const text of equipment) {
    const [, name, part, model] = /^([^=]+)=([^=]+)(?:=(.+))?$/s.exec(text) ?? [];
    const { nodes, attach } = pieces.get(name) ?? {};
    if (name === undefined || (model !== undefined && Object.hasOwn(attach ?? {}, part))) {
      const rule =
        name === undefined
          ? "must be NAME=NODE or NAME=SOCKET=MODEL"
          : "names a socket that already holds a prop of this piece";
      throw new CelworkError("invalid-argument", `--equipment ${quote(text)} ${rule}`);
    }
    pieces.set(
      name,
      model === undefined
        ? { nodes: [...(nodes ?? []), part], attach }
        : { nodes, attach: { ...attach, [part]: model } },
    );
  }
  return Object.fromEntries(pieces);
}

/** Options or settings, with the pieces that `--equipment-off` names made hidden. */
export function switchedOff<Holder extends { readonly equipment?: Readonly<Record<string, object>> }>(
  holder: Holder,
  { equipmentOff = [] }: EquipmentFlags,
): Holder {
  const pieces = new Map(Object.entries(holder.equipment ?? {}));
  for (const name of equipmentOff) {
    if (!pieces.has(name)) {
      throw unknownName("piece of equipment", name, pieces.keys());
    }
    pieces.set(name, { ...pieces.get(name), visible: false });
  }
  return equipmentOff.length > 0 ? { ...holder, equipment: Object.fromEntries(pieces) } : holder;
}

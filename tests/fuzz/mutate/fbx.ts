import { binaryFbx } from "../../support/fbx-writer.js";
import type { Dice, Mutation } from "../dice.js";
import { FBX_FILES } from "../seeds/fbx.js";
import { mutateBytes, mutateList } from "./bytes.js";
import { AWKWARD_TEXTS, numberLike } from "./values.js";

const everyRecord = (records) => records.flatMap((record) => [record, ...everyRecord(record[2] ?? [])]);

function valueLike(value, others, dice: Dice) {
  if (dice.chance(0.15)) {
    return dice.pick(others);
  }
  if (typeof value === "object" && value.length > 0 && dice.chance(0.8)) {
    const at = dice.below(value.length);
    return value.with(at, valueLike(value[at], [value[0]], dice));
  }
  const number = dice.chance(0.1) ? NaN : numberLike(Number(value), dice);
  return {
    object: () => value.slice(0, dice.below(value.length)),
    string: () => dice.pick([...AWKWARD_TEXTS, ...others.filter((other) => typeof other === "string")]),
    number: () => number,
    bigint: () =>
      dice.chance(0.5)
        ? value + BigInt(dice.below(9) - 4)
        : BigInt(Number.isFinite(number) ? Math.round(number) : 0),
  }[typeof value]();
}

/** Most changes to bytes break a record's sizes, so this mostly changes a seed's records, and writes them again. */
export const mutateBinaryFbx: Mutation = (file, donor, dice) => {
  if (dice.chance(0.2)) {
    return mutateBytes(file, donor, dice);
  }
  const [records, version] = structuredClone(dice.pick(FBX_FILES));
  const all = everyRecord(records);
  const values = all.flatMap((record) => record[1]);
  for (let count = 1 + dice.small(12); count > 0; count--) {
    const record = dice.pick(all);
    if (record[2]?.length > 0 && dice.chance(0.4)) {
      record[2] = mutateList(record[2], structuredClone(dice.pick(all)[2] ?? []), dice);
    } else if (record[1].length > 0) {
      const at = record[1].length - 1 - dice.small(record[1].length);
      record[1][at] = valueLike(record[1][at], values, dice);
    }
  }
  return binaryFbx(records, version);
};

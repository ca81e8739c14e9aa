// Changes to lists and records that give the very same one back if nothing changes, so that versions share it.
import type { Slot } from "../../model/edit/slot.js";
import { own } from "../own.js";

/** Items that become undefined are dropped. */
export function mapList<Item>(
  list: Item[] | undefined,
  change: (item: Item) => Item | undefined,
): Item[] | undefined {
  const changed = list?.map(change);
  const isSame = changed?.every((item, index) => item === list?.[index]);
  return isSame ? list : changed?.filter((item) => item !== undefined);
}

export function mapRecord<Value>(
  record: Record<string, Value> | undefined,
  change: (value: Value, key: string) => Value,
): Record<string, Value> | undefined {
  const entries = Object.entries(record ?? {}).map(([key, value]) => [key, change(value, key)] as const);
  return entries.every(([key, value]) => value === record?.[key]) ? record : Object.fromEntries(entries);
}

/** The entry keeps its place under the new key. Without `to`, it is dropped. */
export function rekeyed<Value>(
  record: Record<string, Value> | undefined,
  from: string,
  to: string | undefined,
): Record<string, Value> | undefined {
  if (own(record, from) === undefined) {
    return record;
  }
  const entries = Object.entries(record ?? {}).filter(([key]) => key !== from || to !== undefined);
  return unlessEmpty(Object.fromEntries(entries.map(([key, value]) => [key === from ? to : key, value])));
}

export function withFields<Spec extends object>(spec: Spec, fields: Partial<Spec>): Spec {
  const isSame = Object.entries(fields).every(([field, value]) => Reflect.get(spec, field) === value);
  return isSame ? spec : { ...spec, ...fields };
}

/** A file leaves out what is empty. */
export function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.values(value).some((member) => member !== undefined) ? value : undefined;
}

/** The slot of one entry of a record. Writing undefined removes the entry, and the record with its last one. */
export function entrySlot<Value>(
  parent: Slot<Record<string, Value> | undefined>,
  key: string,
): Slot<Value | undefined> {
  return {
    document: parent.document,
    path: () => [...parent.path(), key],
    read: () => own(parent.read(), key),
    write: (value) => {
      const record = parent.read();
      parent.write(value === undefined ? rekeyed(record, key, undefined) : { ...record, [key]: value });
    },
  };
}

import {
  ANGLES,
  BATCH,
  CLIPS,
  GROUP_SEATS,
  GROUP_TIMES,
  ITEMS,
  LINKS,
  PICTURES,
  PLAYER_TURNS,
  SEATS,
  TAKEN,
  TIMES,
} from "./columns";
import { COLOR_BYTE, composeLayer, ITEM_BYTES } from "./layer";
import { Clip, LAYER_BYTES, Layer, Member } from "./records";
import { solveTurns } from "./turns";

/**
 * Composes as many of `count` entries as fit in a batch, and gives the number of items. An entry is a member's
 * address and its clip's, plus 1 if it waits at its start while the time is before that.
 */
export function compose(entries: usize, count: i32, now: f64): i32 {
  let taken = 0;
  let slots = 0;
  let clips = 0;
  for (; taken < min(count, BATCH); taken++, entries += 8) {
    const member = load<Member>(entries);
    const clip = changetype<Clip>(load<usize>(entries, 4) & ~1);
    if (slots + clip.layerCount > BATCH) {
      break;
    }
    const elapsed = now - member.since;
    const waits = elapsed < 0 && load<i32>(entries, 4) & 1;
    store<f64>(TIMES + (taken << 3), waits ? member.base : member.base + elapsed * member.speed);
    store<Member>(SEATS + (taken << 3), member);
    store<i32>(SEATS + (taken << 3), slots, 4);
    store<i32>(LINKS + (taken << 2), clip.latest);
    if (clip.latest === 0) {
      store<Clip>(CLIPS + (clips++ << 2), clip);
    }
    clip.latest = taken + 1;
    slots += clip.layerCount;
  }
  store<i32>(TAKEN, taken);

  let allShow = true;
  for (let number = 0; number < clips; number++) {
    const clip = load<Clip>(CLIPS + (number << 2));
    const shows =
      clips === 1
        ? composeClip(clip, TIMES, SEATS, taken)
        : composeClip(clip, GROUP_TIMES, GROUP_SEATS, gather(clip));
    allShow = allShow && shows;
    clip.latest = 0;
  }
  return allShow ? slots : dropHidden(slots);
}

function gather(clip: Clip): i32 {
  let count = 0;
  for (let link = clip.latest; link > 0; link = load<i32>(LINKS + ((link - 1) << 2)), count++) {
    store<f64>(GROUP_TIMES + (count << 3), load<f64>(TIMES + ((link - 1) << 3)));
    store<i64>(GROUP_SEATS + (count << 3), load<i64>(SEATS + ((link - 1) << 3)));
  }
  return count;
}

function composeClip(clip: Clip, times: usize, seats: usize, count: i32): bool {
  let turned: i64 = 0;
  for (let at = 0; at < count << 3; at += 8) {
    const rotation = load<Member>(seats + at).rotation;
    turned |= reinterpret<i64>(rotation);
    store<f64>(ANGLES + at, rotation);
    v128.store(PLAYER_TURNS + 2 * at, f64x2(1, 0));
  }
  if (turned) {
    solveTurns(ANGLES, count, PLAYER_TURNS);
  }
  let allShow = true;
  for (let index = 0; index < clip.layerCount; index++) {
    const shows = composeLayer(
      clip,
      changetype<Layer>(clip.firstLayer + index * LAYER_BYTES),
      index,
      times,
      seats,
      count,
    );
    allShow = allShow && shows;
  }
  return allShow;
}

function dropHidden(slots: i32): i32 {
  let kept = 0;
  for (let slot = 0; slot < slots; slot++) {
    const from = ITEMS + slot * ITEM_BYTES;
    if (load<u32>(from, COLOR_BYTE) >>> 24) {
      const tail = v128.load(from, 12);
      v128.store(ITEMS + kept * ITEM_BYTES, v128.load(from));
      v128.store(ITEMS + kept * ITEM_BYTES, tail, 12);
      store<i32>(PICTURES + (kept++ << 2), load<i32>(PICTURES + (slot << 2)));
    }
  }
  return kept;
}

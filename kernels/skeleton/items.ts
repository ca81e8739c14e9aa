// Lists what the slots of a posed skeleton show, in draw order.
import { Plane } from "./plane";
import { Attachment, BOX, CLIPPING, Details, Item, MESH, NESTED, PICTURE } from "./records";
import { skinVertices } from "./skin";
import { base, Current, enter, pose } from "./state";

/** Adding this rounds a float to a whole number in its low 22 bits, which is quicker than converting it. */
const WHOLE: f32 = 12582912;

class Colors {
  /** From channels of 0..255. */
  @inline static pack(color: v128): u32 {
    const bounded = f32x4.pmin(f32x4.pmax(color, f32x4.splat(0)), f32x4.splat(255));
    const bits = f32x4.add(bounded, f32x4.splat(WHOLE));
    return i32x4.extract_lane(i8x16.shuffle(bits, bits, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 0);
  }
}

/**
 * The matrix `a` to `y` takes clip space to the stage, and `tint` and `alpha` multiply each colour. With `isQuery`, boxes
 * and clear pictures are listed too. Returns the number of items.
 */
export function listItems(
  address: usize,
  a: f32,
  b: f32,
  c: f32,
  d: f32,
  x: f32,
  y: f32,
  tint: u32,
  alpha: f32,
  isQuery: bool,
): i32 {
  const skeleton = enter(address);
  const axes = f32x4(a, b, c, d);
  const origin = Plane.point(x, y);
  const shade = f32x4(f32(tint & 255), f32((tint >> 8) & 255), f32((tint >> 16) & 255), alpha * 255);
  const order = load<usize>(pose + skeleton.orderAt);
  const lastKind = isQuery ? BOX : CLIPPING;
  const first = base + skeleton.items;
  const toDetails = usize(2 * skeleton.slotCount) * offsetof<Item>();
  const slots = pose + skeleton.slotsAt;
  const setupSlots = base + skeleton.setup + skeleton.slotsAt;
  const slotColors = pose + skeleton.colorsAt;
  let out = first;
  let vertices = base + skeleton.vertices;
  // While a clipping is open, its last slot, or the number of slots if it never ends.
  let clipsTo = -1;
  for (let index = 0, count = skeleton.slotCount; index < count; index++) {
    const slot = order === 0 ? index : load<i32>(order + (index << 2));
    const name =
      i32x4.extract_lane(f32x4.add(v128.load32_zero(slots + (slot << 3)), f32x4.splat(WHOLE)), 0) & 0x3fffff;
    const attachment = Current.attachment(name);
    const kind = changetype<usize>(attachment) === 0 ? lastKind + 1 : attachment.kind;
    const endsClipping = slot === clipsTo;
    if (kind <= lastKind && !(kind === CLIPPING && clipsTo >= 0)) {
      const item = changetype<Item>(out);
      const details = changetype<Details>(out + toDetails);
      const colors = slotColors + (slot << 5);
      const color = Colors.pack(
        f32x4.mul(f32x4.mul(v128.load(colors), v128.load(changetype<usize>(attachment))), shade),
      );
      if (color >>> 24 !== 0 || isQuery || kind === CLIPPING) {
        if (kind === PICTURE || kind === NESTED) {
          placeItem(out, attachment, Current.boneOfSlot(slot), axes, origin);
        } else {
          v128.store(out, f32x4.add(axes, f32x4.splat(0)));
          v128.store(out, f32x4.add(origin, f32x4.splat(0)), 16);
          details.vertices = vertices;
          vertices = skinVertices(attachment, vertices);
        }
        item.color = color;
        item.plainName = name;
        const dark = v128.load(colors, 16);
        const blendChange = load<u32>(slots + (slot << 3), 4) ^ load<u32>(setupSlots + (slot << 3), 4);
        if (
          u32(isQuery) |
          u32(kind > MESH) |
          u32(v128.any_true(dark)) |
          u32(attachment.frameAt) |
          blendChange
        ) {
          item.plainName = -1;
          details.name = name;
          details.dark = Colors.pack(f32x4.mul(dark, shade));
          details.frame = attachment.frameAt === 0 ? -1 : i32(load<f32>(pose + attachment.frameAt));
          details.blend = i32(load<f32>(slots + (slot << 3), 4));
          clipsTo = kind === CLIPPING ? attachment.end : clipsTo;
        }
        out += offsetof<Item>();
      }
    }
    if (endsClipping) {
      changetype<Item>(out).plainName = -1;
      changetype<Details>(out + toDetails).name = -1;
      out += offsetof<Item>();
      clipsTo = -1;
    }
  }
  return i32((out - first) / offsetof<Item>());
}

function placeItem(out: usize, attachment: Attachment, bone: i32, axes: v128, origin: v128): void {
  const world = Current.world(bone);
  const at = changetype<usize>(attachment);
  const corner = f32x4.add(world.origin, Plane.product(world.axes, v128.load64_zero(at, 32)));
  // Adding 0 turns -0 into 0, so that equal items have equal bits.
  const zero = f32x4.splat(0);
  v128.store(out, f32x4.add(Plane.product(axes, Plane.product(world.axes, v128.load(at, 16))), zero));
  v128.store(out, f32x4.add(f32x4.add(origin, Plane.product(axes, corner)), zero), 16);
}

// The skeleton that the current call is about, and the parts of its pose.
import { Attachment, Bone, Constraint, Skeleton, WORLD_BYTES } from "./records";

export let base: usize = 0;
export let pose: usize = 0;
export let worlds: usize = 0;

/** Each exported function calls this first. */
export function enter(address: usize): Skeleton {
  const skeleton = changetype<Skeleton>(address);
  base = address;
  pose = address + skeleton.pose;
  worlds = address + skeleton.worlds;
  return skeleton;
}

export class Current {
  @inline static get skeleton(): Skeleton {
    return changetype<Skeleton>(base);
  }

  @inline static bone(index: i32): Bone {
    return changetype<Bone>(base + Current.skeleton.bones + index * offsetof<Bone>());
  }

  /** The address of a bone's `x, y, scaleX, scaleY`. */
  @inline static linear(bone: i32): usize {
    return pose + (bone << 4);
  }

  /** The address of its `rotation, shearX, shearY`. */
  @inline static angles(bone: i32): usize {
    return pose + Current.skeleton.anglesAt + (bone << 4);
  }

  @inline static world(bone: i32): World {
    return changetype<World>(worlds + usize(bone) * WORLD_BYTES);
  }

  @inline static constrained(constraint: Constraint, index: i32): i32 {
    return load<i32>(base + constraint.bones + (index << 2));
  }

  @inline static value(constraint: Constraint, index: i32): f32 {
    return load<f32>(pose + constraint.valuesAt + (index << 2));
  }

  @inline static flag(constraint: Constraint, index: i32): f32 {
    return load<f32>(pose + constraint.flagsAt + (index << 2));
  }

  @inline static setting(constraint: Constraint, index: i32): f32 {
    return load<f32>(base + constraint.settings + (index << 2));
  }

  /** The index of the attachment name that a slot has. */
  @inline static nameIn(slot: i32): i32 {
    return i32(load<f32>(pose + Current.skeleton.slotsAt + (slot << 3)));
  }

  /**
   * A binding has a word for each name, and then for each constraint whether it is on. The word is 0 for no attachment,
   * an offset in the skeleton, or minus an offset in the binding.
   */
  @inline static attachment(name: i32): Attachment {
    const binding = Current.skeleton.binding;
    const offset = load<i32>(binding + (name << 2), 4);
    return changetype<Attachment>(offset > 0 ? base + offset : offset < 0 ? binding - offset : 0);
  }

  @inline static isOn(constraint: i32): bool {
    const binding = Current.skeleton.binding;
    return load<i32>(binding + load<usize>(binding) + (constraint << 2)) !== 0;
  }

  @inline static boneOfSlot(slot: i32): i32 {
    return load<i32>(base + Current.skeleton.slots + (slot << 2));
  }
}

/** From a bone to clip space. */
@unmanaged
export class World {
  a: f32;
  b: f32;
  c: f32;
  d: f32;
  x: f32;
  y: f32;

  @inline get axes(): v128 {
    return v128.load(changetype<usize>(this));
  }

  @inline set axes(axes: v128) {
    v128.store(changetype<usize>(this), axes);
  }

  @inline get origin(): v128 {
    return v128.load(changetype<usize>(this), 16);
  }

  @inline set origin(origin: v128) {
    v128.store(changetype<usize>(this), origin, 16);
  }
}

import { type Mesh, type Object3D, PropertyBinding, Quaternion, Vector3 } from "three";
import { CelworkError } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { RigData } from "../../rig/rig-data.js";
import { isMesh, type Model, ModelRig, nameOf, sceneOf } from "./model.js";

/** Pairs a rig's bones with a model's objects. */
export class Binding {
  readonly scene: Object3D;
  /** By bone. A model may lack some: nodes of another scene, or props that were taken off. */
  readonly objects: (Object3D | undefined)[];
  /** The object whose space is the rig's own. */
  readonly anchor: Object3D;
  private readonly bones = new Map<Object3D, number>();
  private readonly joints: ReadonlySet<number>;
  private readonly meshCounts: number[];

  constructor(
    readonly rig: RigData,
    model: Model,
  ) {
    this.scene = rig instanceof ModelRig ? unwrapped(sceneOf(model), rig.bones[0].name) : sceneOf(model);
    this.objects = rig.bones.map(() => undefined);
    this.joints = new Set(rig.skins.flatMap((skin) => skin.joints));
    this.meshCounts = rig.bones.map(() => 0);
    for (const { bone } of rig.meshes) {
      this.meshCounts[bone]++;
    }
    const below = [...this.scene.children];
    for (const object of below) {
      below.push(...object.children);
    }
    if (rig instanceof ModelRig) {
      this.pair(0, this.scene);
    } else if ("parser" in model) {
      for (const object of below) {
        const bone = model.parser?.associations.get(object)?.nodes ?? -1;
        if (rig.bones[bone]?.name === (object.userData.name ?? "")) {
          this.pair(bone, object);
        }
      }
    }
    this.search(below);

    const needed = this.joints.size > 0 ? [...this.joints] : [...rig.bones.keys()];
    const missing = needed.filter((bone) => !this.objects[bone]);
    // Half of a skeleton's joints must be there. Without a skin, one bone will do.
    const mostMissing = this.joints.size > 0 ? needed.length / 2 : Math.max(needed.length - 1, 0);
    if (missing.length > mostMissing) {
      const example = quote(rig.bones[missing[0]].name);
      const reason = `the model has ${missing.length === needed.length ? "none" : "few"} of the rig's bones, such as ${example}; pass the scene of the rig's own file, or make the rig with rigFromModel`;
      throw new CelworkError("invalid-argument", reason);
    }
    const root = this.objects.find((object, bone) => object && rig.bones[bone].parent < 0);
    this.anchor = root === this.scene ? root : (root?.parent ?? this.scene);
  }

  boneOf(object: Object3D): number | undefined {
    return this.bones.get(object);
  }

  /** The bone that a mesh belongs to, and whose morph weights it uses. Undefined for a mesh that was added later. */
  ownerOf(mesh: Mesh): number | undefined {
    for (
      let object: Object3D | null = mesh, depth = 0;
      object && depth <= 2;
      object = object.parent, depth++
    ) {
      const bone = this.bones.get(object);
      if (bone !== undefined) {
        return depth === 0 || this.primitivesOf(bone).includes(mesh) ? bone : undefined;
      }
    }
    return undefined;
  }

  /** `GLTFLoader` puts a node's mesh below it if the node is a joint, and several primitives in a group. */
  primitivesOf(bone: number): Mesh[] {
    const gather = (object: Object3D): Mesh[] =>
      isMesh(object) ? [object] : object.children.filter((child) => !this.bones.has(child)).flatMap(gather);
    const object = this.objects[bone];
    return object ? gather(object).slice(0, this.meshCounts[bone] || undefined) : [];
  }

  private pair(bone: number, object: Object3D): void {
    this.objects[bone] = object;
    this.bones.set(object, bone);
  }

  /** Looks among the children of the parent's object first, and then, for a bone with a name, everywhere. */
  private search(everywhere: readonly Object3D[]): void {
    const { rig } = this;
    const sizes = rig.bones.map((_, bone) => 1 + this.extrasOf(bone));
    for (const bone of rig.skeleton.order.toReversed().filter((index) => rig.bones[index].parent >= 0)) {
      sizes[rig.bones[bone].parent] += sizes[bone];
    }
    for (const isThorough of [false, true]) {
      for (const bone of rig.skeleton.order.filter((index) => this.objects[index] === undefined)) {
        const { name, parent } = rig.bones[bone];
        const children = (parent < 0 ? this.scene : this.objects[parent])?.children ?? [];
        // The parent's primitives come before its child nodes.
        const skipped = name === "" && parent >= 0 ? this.extraChildrenOf(parent) : 0;
        const object =
          this.choose(bone, children.slice(skipped), sizes[bone]) ??
          (isThorough && name !== "" ? this.choose(bone, everywhere, sizes[bone]) : undefined);
        if (object !== undefined) {
          this.pair(bone, object);
        }
      }
    }
  }

  /** How many objects `GLTFLoader` adds below a node for its meshes. */
  private extrasOf(bone: number): number {
    const count = this.rig instanceof ModelRig ? 0 : this.meshCounts[bone];
    return (count > 1 ? count : 0) + Number(count > 0 && this.joints.has(bone));
  }

  /** How many of those are its own children: below a joint, several are in one group. */
  private extraChildrenOf(bone: number): number {
    const extras = this.extrasOf(bone);
    return this.joints.has(bone) ? Math.min(extras, 1) : extras;
  }

  /** Namesakes are told apart by the size of their trees, then by their rest pose, and then by their order. */
  private choose(bone: number, candidates: readonly Object3D[], size: number): Object3D | undefined {
    const { name, translation, rotation, scale } = this.rig.bones[bone];
    const free = candidates.filter((object) => !this.bones.has(object));
    if (this.rig instanceof ModelRig) {
      return free.find((object) => nameOf(object) === name);
    }
    const sanitised = PropertyBinding.sanitizeNodeName(name);
    const exact = free.filter((object) => (object.userData.name ?? "") === name);
    const namesakes =
      exact.length > 0 ? exact : free.filter((object) => [name, sanitised].includes(object.name));
    if (namesakes.length < 2) {
      return namesakes[0];
    }
    const misfits = namesakes.map((object) => {
      let count = 0;
      object.traverse(() => count++);
      const distance =
        object.position.distanceTo(new Vector3().fromArray(translation)) +
        object.quaternion.angleTo(new Quaternion().fromArray(rotation)) +
        object.scale.distanceTo(new Vector3().fromArray(scale));
      return Math.abs(count - size) + distance / (1 + distance);
    });
    return namesakes[misfits.indexOf(Math.min(...misfits))];
  }
}

/** The model that a rig was made from, where it has since been put inside groups. */
function unwrapped(scene: Object3D, name: string): Object3D {
  let inner = scene;
  while (nameOf(inner) !== name && inner.children.length === 1) {
    [inner] = inner.children;
  }
  return nameOf(inner) === name ? inner : scene;
}

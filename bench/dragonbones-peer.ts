// The DragonBones runtime without a renderer, for benchmarks and as the reference in tests.
import type { Armature, Slot, SlotData } from "pixi-dragonbones-runtime";

// PixiJS looks at this on import, and Node 20 has none.
globalThis.navigator ??= { userAgent: "" } as Navigator;
const {
  Armature: ArmatureClass,
  BaseFactory,
  BaseObject,
  DragonBones,
  PixiSlot,
  TextureAtlasData,
  TextureData,
} = await import("pixi-dragonbones-runtime");

export interface HeardEvent {
  readonly type: string;
  readonly name: string;
  readonly time: number;
}

const nothing = (): void => {};

class Region extends TextureData {
  static override toString = (): string => "[class Region]";
}

class Atlas extends TextureAtlasData {
  static override toString = (): string => "[class Atlas]";
  createTexture = (): Region => BaseObject.borrowObject(Region);
}

/** The runtime's own slot, which deforms meshes, less all that it does to PixiJS's objects. */
class HeadlessSlot extends PixiSlot {
  static override toString = (): string => "[class HeadlessSlot]";

  override _updateFrame(): void {
    const geometry = this._geometryData;
    if (geometry !== null) {
      this.meshDisplay.vertices = new Float32Array(2 * geometry.data.intArray[geometry.offset]);
    }
  }
}
for (const step of "_disposeDisplay _addDisplay _replaceDisplay _removeDisplay _updateZOrder _updateVisible _updateBlendMode _updateColor _updateTransform".split(
  " ",
)) {
  Object.assign(HeadlessSlot.prototype, { [step]: nothing });
}

/** Builds the armatures of one file. */
export class HeadlessFactory extends BaseFactory {
  /** Hears the events and the sounds of all of them, if it is set. */
  listener: ((event: HeardEvent) => void) | undefined;
  private readonly proxy = {
    dbInit: nothing,
    dbClear: nothing,
    dbUpdate: nothing,
    hasDBEventListener: (): boolean => this.listener !== undefined,
    dispatchDBEvent: (_: string, event: HeardEvent): void => this.listener?.(event),
  };

  constructor(skeleton: unknown, atlases: readonly unknown[]) {
    super();
    this._dragonBones = new DragonBones({
      ...this.proxy,
      hasDBEventListener: () => false,
      dispatchDBEvent: nothing,
    } as never);
    this.parseDragonBonesData(skeleton, "data");
    for (const atlas of atlases) this.parseTextureAtlasData(atlas, null, "data");
  }

  protected _buildTextureAtlasData(atlas: Atlas | null): Atlas {
    return atlas ?? BaseObject.borrowObject(Atlas);
  }

  protected _buildArmature({ armature: data }: { armature: Armature["armatureData"] }): Armature {
    const armature = BaseObject.borrowObject(ArmatureClass);
    armature.init(data, this.proxy as never, {}, this._dragonBones);
    return armature;
  }

  protected _buildSlot(_: unknown, data: SlotData, armature: Armature): Slot {
    const slot = BaseObject.borrowObject(HeadlessSlot);
    slot.init(data, armature, {}, { vertices: undefined });
    return slot;
  }
}

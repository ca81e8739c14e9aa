import { Matrix4, type Mesh, type Object3D } from "three";
import { refuse } from "../../base/arguments.js";
import { NO_CONSTRAINTS } from "../../rig/constraints/constraint-list.js";
import type { BoneKey, Numbers } from "../../rig/data/spec.js";
import type { Property } from "../../rig/data/track.js";
import { offsetOfSlot, PROPERTY_OFFSETS } from "../../rig/kernel/heap.js";
import { RigPlayer } from "../../rig/rig-player.js";
import { Binding } from "./binding.js";
import { isInstanced, isMesh, isSkinned, type Model } from "./model.js";
import { followPose } from "./posed-bounds.js";

/** A property that a clip or a constraint changes. Its numbers start at `at` in the pose, and lie four apart. */
interface Channel {
  readonly object: Object3D;
  readonly property: Property;
  readonly at: number;
}

interface MorphChannel {
  readonly mesh: Mesh;
  readonly first: number;
  readonly count: number;
}

/**
 * Poses an ordinary three.js model from a `RigPlayer`, in place of `AnimationMixer`. It writes the position,
 * quaternion, scale and morph influences that the rig's clips or the player's constraints change, and keeps the bounds
 * of its meshes up to date.
 *
 * Move the model as you would any object: the player's `transform` is set from it, so that sockets, bounds and
 * `travel` are in the scene's world space. A player that is attached or in a crowd places its model instead.
 *
 * @example
 * const driver = new ModelDriver(new RigPlayer(rigFromModel(gltf)), gltf);
 * driver.player.play("walk");
 * renderer.setAnimationLoop((time) => {
 *   driver.update(time);
 *   renderer.render(scene, camera);
 * });
 */
export class ModelDriver {
  /** Plays, seeks and listens. */
  readonly player: RigPlayer;
  private readonly binding: Binding;
  private channels: Channel[] = [];
  private morphChannels: MorphChannel[] = [];
  private revision = -1;
  /** The player's constraints as of the latest pose, and what they change. */
  private constraints = NO_CONSTRAINTS;
  private constrained: readonly Channel[] = [];

  /** Bones are found by their names and their place in the tree. It throws if the model has none of them. */
  constructor(player: RigPlayer, model: Model) {
    this.player = player instanceof RigPlayer ? player : refuse("the player", "a RigPlayer", player);
    this.binding = new Binding(player.rig, model);
    this.binding.scene.traverse((object) => {
      if (isMesh(object) && !isInstanced(object) && (isSkinned(object) || object.morphTargetInfluences)) {
        followPose(object);
      }
    });
  }

  /** The model's object for a bone, by the rig's name or index: the place to `add` a prop. */
  object(bone: BoneKey): Object3D | undefined {
    return this.binding.objects[this.player.rig.skeleton.indexOf(bone)];
  }

  /**
   * Moves the player to a time, in milliseconds, and poses the model. Leave the time out if the player has been
   * updated already: by the game, by its crowd, or by the player that it is attached to.
   */
  update(time?: number): void {
    const { player } = this;
    const { anchor } = this.binding;
    player.checkAlive();
    if (player.index < 0 && player.parent === undefined) {
      anchor.updateWorldMatrix(true, false);
      player.transform = anchor.matrixWorld.elements;
    } else {
      place(anchor, player.placement());
    }
    try {
      if (time !== undefined) {
        player.update(time);
      }
    } finally {
      // A listener that throws does not stop the player, so it must not stop the model.
      this.writePose();
    }
  }

  private writePose(): void {
    if (this.revision !== this.player.rig.revision) {
      this.findChannels();
    }
    const { pose, morphWeights } = this.player.pose();
    writeChannels(this.channels, pose);
    // The bones of a constraint that has gone are written this once more, which puts them back.
    writeChannels(this.constrained, pose);
    if (this.constraints !== this.player.constraints) {
      this.constraints = this.player.constraints;
      this.constrained = this.constraints
        .flatMap(({ changes }) => changes)
        .flatMap(([bone, property]) => this.channelOf(bone, property) ?? []);
      writeChannels(this.constrained, pose);
    }
    for (const { mesh, first, count } of this.morphChannels) {
      const influences = mesh.morphTargetInfluences ?? [];
      for (let target = 0; target < count && target < influences.length; target++) {
        influences[target] = morphWeights[first + target];
      }
    }
  }

  /** Channels are only ever added, so that one whose clip was replaced goes back to rest. */
  private findChannels(): void {
    const { rig } = this.player;
    const channels = new Map(this.channels.map((channel) => [channel.at, channel]));
    const morphChannels = new Map(this.morphChannels.map((channel) => [channel.mesh, channel]));
    for (const { slot, property } of rig.clips.flatMap((clip) => clip.tracks)) {
      const { bone } = rig.skeleton.slots[slot];
      const channel = this.channelOf(bone, property);
      if (slot !== bone) {
        const { firstMorph: first, morphWeights } = rig.bones[bone];
        for (const mesh of this.binding.primitivesOf(bone)) {
          morphChannels.set(mesh, { mesh, first, count: morphWeights.length });
        }
      } else if (channel !== undefined) {
        channels.set(channel.at, channel);
      }
    }
    this.channels = [...channels.values()];
    this.morphChannels = [...morphChannels.values()];
    this.revision = rig.revision;
  }

  private channelOf(bone: number, property: Property): Channel | undefined {
    const object = this.binding.objects[bone];
    const at = (offsetOfSlot(bone) + PROPERTY_OFFSETS[property]) / 4;
    return object === undefined || object === this.binding.anchor ? undefined : { object, property, at };
  }
}

function writeChannels(channels: readonly Channel[], pose: Float32Array): void {
  for (const { object, property, at } of channels) {
    if (property === "rotation") {
      object.quaternion.set(pose[at], pose[at + 4], pose[at + 8], pose[at + 12]);
    } else {
      (property === "scale" ? object.scale : object.position).set(pose[at], pose[at + 4], pose[at + 8]);
    }
    if (!object.matrixAutoUpdate) {
      object.updateMatrix();
    }
  }
}

function place(object: Object3D, world: Numbers): void {
  object.matrix.fromArray(Array.from(world));
  if (object.parent !== null) {
    object.parent.updateWorldMatrix(true, false);
    object.matrix.premultiply(new Matrix4().copy(object.parent.matrixWorld).invert());
  }
  object.matrix.decompose(object.position, object.quaternion, object.scale);
  object.matrixWorldNeedsUpdate = true;
}

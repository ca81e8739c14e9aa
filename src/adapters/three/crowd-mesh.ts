import { Group } from "three";
import { refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { Crowd } from "../../rig/crowd.js";
import { Binding } from "./binding.js";
import { CrowdCuller } from "./crowd-culler.js";
import { CrowdPart } from "./crowd-part.js";
import { CrowdPoses } from "./crowd-poses.js";
import type { Model } from "./model.js";
import { boundModel } from "./model-bounds.js";
import { findPartSources } from "./part-source.js";

/**
 * Draws a whole crowd with `WebGLRenderer`, in one instanced draw for each mesh of a model. Its children are those
 * meshes, with copies of the model's geometry, materials, shadow settings and visibility. The model is never changed.
 * A raycast gives the `index` of the character that it hits as `instanceId`.
 *
 * The GPU animates a character that shows one clip, from poses that are sampled when the clip is first played. Its
 * vertices are within 1/2,000 of the model's size of the exact pose, for a time within 0.01 ms. The CPU poses one that is in a crossfade or a
 * blend, is attached, or has a layer or a constraint at work. Characters that no camera and no shadow-casting light
 * can see are neither posed nor drawn; set `frustumCulled` to false if a material's own shader moves them far.
 *
 * @example
 * const army = new CrowdMesh(new Crowd(rigFromModel(gltf), { capacity: 1000 }), gltf);
 * scene.add(army);
 * army.crowd.add().play("walk");
 * army.update(performance.now());
 */
export class CrowdMesh extends Group {
  /** The characters that it draws. */
  readonly crowd: Crowd;
  private readonly model: Model;
  private readonly parts: CrowdPart[] = [];
  private readonly poses: CrowdPoses;
  private readonly culler: CrowdCuller;
  private isDisposed = false;

  /** The crowd's rig comes from the model's own file, or from `rigFromModel`. */
  constructor(crowd: Crowd, model: Model) {
    super();
    this.crowd = crowd instanceof Crowd ? crowd : refuse("the crowd", "a Crowd", crowd);
    this.model = model;
    const sources = findPartSources(new Binding(crowd.rig, model));
    this.poses = new CrowdPoses(crowd, boundModel(crowd.rig, sources), (skinMatrices) => {
      for (const part of this.parts) {
        part.notePose(skinMatrices);
      }
    });
    this.culler = new CrowdCuller(this.poses);
    for (const source of sources) {
      const part = new CrowdPart(source, this.poses, this.culler);
      this.parts.push(part);
      this.add(part.mesh);
    }
    this.follow();
  }

  /**
   * Moves the crowd to a time, in milliseconds, and readies its poses for the next render. Leave the time out
   * if the crowd has been updated already. If listeners or constraints throw, the update is completed and then the
   * first of their errors is thrown; that of a character which has just come into view is thrown by the next update.
   */
  update(time?: number): void {
    if (this.isDisposed) {
      throw new CelworkError("disposed", "this CrowdMesh was disposed; make a new one");
    }
    let failures: unknown[];
    try {
      if (time !== undefined) {
        this.crowd.update(time);
      }
    } finally {
      // A listener that throws does not stop the crowd, so it must not stop the picture.
      this.follow();
      failures = this.poses.failures.splice(0);
    }
    if (failures.length > 0) {
      throw failures[0];
    }
  }

  /** Another view of the same crowd. */
  override clone(): this {
    return new CrowdMesh(this.crowd, this.model).copy(this, false) as this;
  }

  /** Leaves the scene, and frees all that it made on the GPU. The crowd, the model and its textures stay usable. */
  override dispose(): void {
    if (this.isDisposed) {
      return;
    }
    this.isDisposed = true;
    this.removeFromParent();
    this.clear();
    for (const owned of [...this.parts.splice(0), this.poses, this.culler]) {
      owned.dispose();
    }
  }

  private follow(): void {
    this.poses.update();
    for (const part of this.parts) {
      part.allowForMirrors();
    }
  }
}
